"""Runs normalizers' rules over texts, and chooses among the readings that they offer."""
