"""Corpora, shares and report drafts on disk."""
