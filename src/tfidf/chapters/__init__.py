"""Split a text into labelled sections, and select among them. Nothing here reads a file.

Start with `split`, which lists the steps of this stage, and `section`, which defines its result.
"""
