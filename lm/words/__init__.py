"""Frequencies, Zipf's law, coverage, concordances and vocabulary checks."""
