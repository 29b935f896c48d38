"""Each stated limit, exceeded tenfold: how soon the refusal comes, with the process's memory capped.

python -m benchmarks.refusals
"""

import base64
import bz2
import gzip
import io
import json
import resource
import tempfile
import time
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from cbow_core import InputError, Lesson, train
from cbow_core.base import limits
from cbow_core.checking.series import MOST_SHEETS, Series
from cbow_core.corpus import limits as corpus_limits
from cbow_core.corpus.reading import Corpus
from cbow_core.corpus.settings import Settings
from cbow_core.corpus.training import Training
from cbow_core.lesson import links
from cbow_core.marking import submissions
from cbow_core.marking.homework import Homework
from cbow_core.matrices import place_block, with_matrices
from cbow_core.vectors.benchmark_files import MOST_ROWS, read_test
from cbow_ui.real_text.corpus_state import CorpusState
from cbow_ui.real_text.result import from_file

SPARE_MEMORY = 500_000_000


def lesson_cases(folder: Path) -> dict[str, Callable[[], object]]:
    def lesson_file(**keys: Any) -> Callable[[], object]:
        return partial(Lesson.from_json, json.dumps({"text": "a b"} | keys))

    small, example = Lesson(text="a b"), {"context": ["a"], "target": "b"}
    large_file = folder / "large"
    with large_file.open("wb") as file:
        file.truncate(10 * limits.JSON_BYTES)
    bomb = base64.urlsafe_b64encode(zlib.compress(bytes(10 * limits.FILE_BYTES))).decode()
    return {
        "text": lesson_file(text="a " * 5 * limits.TEXT_CHARACTERS),
        "vocabulary": lesson_file(
            text=" ".join(chr(0x4E00 + n) for n in range(10 * limits.VOCABULARY)), tokenizer="spaces"
        ),
        "dimension": lesson_file(dim=10 * limits.DIMENSION),
        "matrix": lesson_file(w_in=[[0] * 10 * limits.DIMENSION] * limits.VOCABULARY),
        "window": lesson_file(window=10 * limits.WINDOW),
        "weight": lesson_file(w_in=[[10 * limits.WEIGHT], [0]]),
        "negative": lesson_file(negative=10 * limits.NEGATIVE),
        "batch": lesson_file(batch=10 * limits.EXAMPLES),
        "examples": lesson_file(examples=[example] * 10 * limits.EXAMPLES),
        "context": lesson_file(examples=[example | {"context": ["a"] * 10 * limits.CONTEXT_WORDS}]),
        "lesson file": partial(Lesson.load, large_file),
        "matrix file": partial(with_matrices, small, {"w_in": b"1," * 5 * limits.FILE_BYTES}),
        "pasted block": partial(
            place_block, ("1\t" * limits.DIMENSION + "\n") * 10 * limits.VOCABULARY, [small.vocabulary] * 2
        ),
        "link": partial(links.unpack, "A" * 10 * links.LINK_CHARACTERS),
        "link, unpacked": partial(links.unpack, bomb, len(bomb)),
        "worksheets": partial(Homework, Series(), 10 * MOST_SHEETS),
        "training run": partial(train, small, 1_000_000),
    }


def real_text_cases() -> dict[str, Callable[[], object]]:
    def training(words: int, most_weights: int, **keys: Any) -> Callable[[], object]:
        corpus = Corpus(np.empty(words, "U1"), np.ones(words, np.int64), np.arange(words, dtype=np.int32))
        return partial(Training, corpus, Settings(min_count=1, **keys), most_weights)

    most = corpus_limits
    settings = {
        "dim": most.DIMENSION,
        "epochs": most.EPOCHS,
        "threads": most.THREADS,
        "learning_rate": most.LEARNING_RATE,
        "min_count": most.MIN_COUNT,
    }
    return {
        **{key: partial(Settings, **{key: 10 * limit}) for key, limit in settings.items()},
        "text file": partial(CorpusState().open_text, bytes(10 * most.APP_TEXT_BYTES), "utf-8"),
        "vector file": partial(CorpusState().open_vectors, bytes(10 * most.APP_VECTOR_BYTES), "utf-8"),
        "test file": partial(read_test, bytes(10 * limits.FILE_BYTES)),
        "test rows": partial(read_test, b"a b 1\n" * 10 * MOST_ROWS),
        "softmax": training(10 * most.SOFTMAX_VOCABULARY, most.WEIGHTS, objective="softmax"),
        "weights, page": training(most.APP_WEIGHTS // 100, most.APP_WEIGHTS, dim=1000),
        "weights": training(most.WEIGHTS // 100, most.WEIGHTS, dim=1000),
    }


def archive_cases() -> dict[str, Callable[[], object]]:
    megabyte, most = b"owl 0.5 1\n" * 100_000, corpus_limits

    def joined(pack: Callable[[bytes], bytes], limit: int) -> bytes:
        return pack(megabyte) * (10 * limit // len(megabyte))

    def zipped(limit: int, name: str) -> bytes:
        with (
            zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
            archive.open(name, "w") as member,
        ):
            member.writelines(repeat(megabyte, 10 * limit // len(megabyte)))
        return file.getvalue()

    def class_zip(data: bytes) -> None:
        for member in submissions.from_uploads([("class.zip", data)]):
            if member.problem:
                raise InputError(member.problem)

    return {
        "text, gz": partial(CorpusState().open_text, joined(gzip.compress, most.APP_TEXT_BYTES), "utf-8"),
        "text, bz2": partial(CorpusState().open_text, joined(bz2.compress, most.APP_TEXT_BYTES), "utf-8"),
        "text, zip": partial(CorpusState().open_text, zipped(most.APP_TEXT_BYTES, "a.txt"), "utf-8"),
        "vectors, gz": partial(
            from_file, joined(gzip.compress, most.APP_UNPACKED_VECTOR_BYTES), "utf-8", 0, None
        ),
        "test file, gz": partial(read_test, joined(gzip.compress, limits.FILE_BYTES)),
        "matrix, zip": partial(
            with_matrices, Lesson(text="a b"), {"w_in": zipped(limits.FILE_BYTES, "a.csv")}
        ),
        "hand-ins, zip": partial(class_zip, zipped(submissions.MOST_BYTES, "a.json")),
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        attempts = lesson_cases(Path(folder)) | real_text_cases() | archive_cases()
        cap = psutil.Process().memory_info().vms + SPARE_MEMORY
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
        for name, attempt in attempts.items():
            start = time.perf_counter()
            try:
                attempt()
            except InputError as error:
                print(f"{name:16}{time.perf_counter() - start:6.3f} s  {error}")
            else:
                raise SystemExit(f"{name} was not refused")


if __name__ == "__main__":
    main()
