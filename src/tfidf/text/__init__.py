"""Characters, numerals and noise. Nothing here knows of files or chapters."""
