"""The tour: a few short screens of text, each above a live part of another page."""
