"""Documents, the readers that make them, and the samples."""
