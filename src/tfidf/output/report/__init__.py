"""One HTML page that shows a book. Its template, style and script are the files beside this."""
