"""The mathematics of one word2vec step, written once.

Read reference.py first, and then layers/cbow.py: the same step, in the form that every page is drawn from.
"""
