"""word2vec on a long text: reading it, training with compiled kernels, and the way back to a Lesson."""
