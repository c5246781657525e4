"""One reader for each family of file formats. `registry` says which reads what."""
