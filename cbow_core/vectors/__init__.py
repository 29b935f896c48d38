"""Word vectors once they are trained: questions to ask of them, pictures of them, and their files."""
