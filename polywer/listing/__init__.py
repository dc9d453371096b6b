"""Finds the errors of a result in the original texts."""
