"""Find the lines of a text that are headings."""
