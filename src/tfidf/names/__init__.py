"""Tell a book's people, places and things, and join the forms of each person's name."""
