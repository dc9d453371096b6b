"""Comparing systems: intervals, paired tests and averages. `polywer.compare` is the way in."""
