"""Turns texts into scores, as plain data."""
