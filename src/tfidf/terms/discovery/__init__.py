"""Learn a book's own words from the book alone: no model, and no list made for it."""
