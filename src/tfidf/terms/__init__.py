"""From clean text to counted terms. Nothing here knows of books on disk or of scores."""
