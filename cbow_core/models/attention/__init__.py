"""One head of attention, forward only."""
