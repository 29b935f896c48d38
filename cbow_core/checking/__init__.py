"""Marking a person's own working, and setting problems to practise on."""
