"""Matrices as people paste and save them; docs/lesson-file.md lists the forms."""

from cbow_core.matrices.fitting import named_in, with_matrices, with_titled
from cbow_core.matrices.placing import place_block

__all__ = ["named_in", "place_block", "with_matrices", "with_titled"]
