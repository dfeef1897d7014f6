"""Draw the pictures, for files of their own and for the report.

- `cloud`, `network` and `timelines` each lay out one kind, and write its SVG elements.
- `svg` makes a file of any of them, with a caption, and `png` turns that into pixels.

Lengths are in SVG units, and y grows downwards.
"""
