"""Rows for programs and for people. Nothing here knows of the command line."""
