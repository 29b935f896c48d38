"""The mathematics of one word2vec step, written once as stages."""
