"""Results as tables, listings, pages and files."""
