"""Reads saved results, and scores again with their settings."""
