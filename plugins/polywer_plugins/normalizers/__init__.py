"""The built-in normalizers."""
