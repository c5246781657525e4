"""What is known of each language, and which one a text is in."""
