"""Many steps in a row: over a lesson with the stages, or over a long text with compiled kernels."""
