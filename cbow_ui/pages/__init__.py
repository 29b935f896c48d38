"""One short module for each page: layout, and no mathematics."""
