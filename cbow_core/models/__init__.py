"""The methods that the app works by hand, each with its mathematics and its text."""
