"""A book in an EPUB file."""
