"""What a run of a page works from: the address, the visit, the selection and the cache."""
