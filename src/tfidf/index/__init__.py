"""A book's counts: how they are built, cached and refreshed. Nothing here knows of formulas."""
