"""The Counting and Attention pages: the general sheet, under what is particular to each method."""
