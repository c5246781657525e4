"""From a query to its matches in the text."""
