"""Cut a text into labelled sections, and select among them. Nothing here knows of files."""
