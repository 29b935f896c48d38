"""The cosine of two vectors, in stages."""
