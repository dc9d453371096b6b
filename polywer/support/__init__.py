"""Small helpers that know nothing about speech or scores."""
