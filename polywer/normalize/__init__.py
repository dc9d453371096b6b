"""Runs normalizers' rules over texts."""
