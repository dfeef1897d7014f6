"""Where a book comes from. Each source gives its digest, its text and its sections."""
