"""Turn clean text into counted terms. Nothing here knows of files, processes or scores.

`cutting.segment_book` cuts a book into tokens, and `occurrences.count_terms` makes terms of them.
A token is one word at one place in the text. A term is a word that is worth counting.
"""
