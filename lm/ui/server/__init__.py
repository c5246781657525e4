"""What surrounds the pages: the start, the routes, cookies and downloads."""
