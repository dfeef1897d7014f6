"""Formulas, and the questions built on them. Everything here returns plain typed rows."""
