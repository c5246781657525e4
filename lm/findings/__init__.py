"""Results put into words, charts and tables."""
