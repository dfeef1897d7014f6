"""Where a book comes from. A source reads its files, and gives its text and its sections."""
