"""The parts of the Real text page."""
