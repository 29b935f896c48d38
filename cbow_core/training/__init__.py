"""Many steps of a lesson in a row, with the same stages as one step."""
