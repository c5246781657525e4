"""Larger parts of single pages, and of the sidebar."""
