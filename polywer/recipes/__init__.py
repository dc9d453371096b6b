"""The record of how a score was made."""
