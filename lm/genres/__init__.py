"""Classifiers that leave each document out and explain their choice."""
