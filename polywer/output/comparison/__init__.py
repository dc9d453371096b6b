"""A comparison of systems as tables, sentences and data."""
