"""Readings, and the choice of those that two finished texts share."""
