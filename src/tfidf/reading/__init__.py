"""From bytes to sections of clean text. Nothing here knows of words or scores."""
