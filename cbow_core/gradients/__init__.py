"""Ways to see that a gradient is a slope. All of them run the stages of the Trace that they are given."""
