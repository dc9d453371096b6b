"""Alternations and optional words that a transcript's author wrote."""
