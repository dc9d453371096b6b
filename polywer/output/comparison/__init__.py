"""A comparison of systems as tables and sentences, for `output/page/` to print."""
