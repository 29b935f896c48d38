"""Counting: word vectors from a table of counts, by PPMI and the SVD."""
