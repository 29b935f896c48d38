"""The English vectors that come with the package. tools/english_vectors.py makes them."""

from functools import cache
from pathlib import Path

import numpy as np

from cbow_core.vectors.space import WordSpace

PATH = Path(__file__).with_name("english.npz")


@cache
def english() -> WordSpace:
    """One read-only copy serves every caller. The file holds float16, which halves its size."""
    with np.load(PATH) as stored:
        words, vectors = tuple(stored["words"].tolist()), stored["vectors"].astype(np.float32)
    vectors.flags.writeable = False
    return WordSpace(words, vectors)
