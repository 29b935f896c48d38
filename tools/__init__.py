"""Scripts that rebuild the data files of the package."""
