"""The running text inside a file as it was published, a block at a time, with a log of what was left out."""
