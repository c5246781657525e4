"""Findings as files: tables, images and reports."""
