"""Controls and displays that every page uses."""
