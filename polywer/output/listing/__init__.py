"""A result's errors, in the words of the original texts."""
