"""Keywords for every chapter of a Chinese novel."""

__version__ = "1.0.0"
