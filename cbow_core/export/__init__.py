"""A worked step as a file."""
