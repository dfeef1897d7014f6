"""Score a book's counted terms, and answer questions about them as typed rows.

`scoring` has the formulas and `rows` the row types. Each other module answers one kind of question.
"""
