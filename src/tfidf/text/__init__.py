"""Work on plain strings: scripts, numerals, paragraphs, garbled text and noise.

Nothing here reads a book's files or decides where its chapters begin.
"""
