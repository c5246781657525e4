"""How documents resemble each other: distances, their map and tree, and themes."""
