"""Text as integers, and the one n-gram counter."""
