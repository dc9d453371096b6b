"""Writes results as text, tables, HTML and data files."""
