"""A comparison of systems as tables and sentences, for `output/tables/` to print."""
