"""Builds a locale, a profile and options into steps and tokenizers."""
