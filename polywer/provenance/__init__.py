"""Recipes, saved results, and replaying them."""
