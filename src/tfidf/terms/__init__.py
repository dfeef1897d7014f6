"""From clean text to counted terms. Nothing here knows of files, processes or scores."""
