"""The heaviest things that one visitor can ask for.

Each scenario gets a page ready, and gives what starts its job. A job that has ended may be started again.
"""

import json
from collections.abc import Awaitable, Callable
from itertools import count

import numpy as np

from benchmarks.growth import full_paper, lesson_of
from benchmarks.visitor import Visitor
from cbow_core.base import limits
from cbow_core.corpus.limits import APP_TEXT_BYTES

Start = Callable[[], Awaitable[object]]


async def _open_at_the_limits(visitor: Visitor) -> None:
    lesson = lesson_of(limits.VOCABULARY, limits.DIMENSION)
    await visitor.upload("Open a file", "lesson.json", lesson.to_json().encode())
    await visitor.wait_for_jobs()


async def _go_to(visitor: Visitor, page: str) -> None:
    visitor.page = page
    await visitor.rerun()


async def workbook(visitor: Visitor) -> Start:
    await _open_at_the_limits(visitor)
    return lambda: visitor.act("export_step", name="xlsx")


async def marking(visitor: Visitor) -> Start:
    await _open_at_the_limits(visitor)
    await _go_to(visitor, "check")
    await visitor.use("Save, open or clear", bool_value=True)
    paper, turns = json.dumps(full_paper(lesson_of(limits.VOCABULARY, limits.DIMENSION))).encode(), count()

    async def start() -> None:
        if turn := next(turns):
            await visitor.act("set_answer", name="h", at=[0], text=str(turn))
        else:
            await visitor.upload("Open an answers file", "answers.json", paper)

    return start


async def worksheets(visitor: Visitor) -> Start:
    await _go_to(visitor, "teach")
    await visitor.use("Or this many sheets", double_value=100)
    return lambda: visitor.press("Make homework")


async def training(visitor: Visitor) -> Start:
    await visitor.act("open_preset", name="pets-and-food")
    await _go_to(visitor, "training")
    epochs = count(27_000, -1)
    return lambda: visitor.act("set_epochs", text=str(next(epochs)))


async def real_text(visitor: Visitor) -> Start:
    letters = str.maketrans("0123456789", "abcdefghij")
    ranks = np.random.default_rng(0).zipf(1.2, (40_000, 20)) % 100_000
    part = "".join(" ".join(map(str, line)) + ".\n" for line in ranks.tolist()).translate(letters).encode()
    await _go_to(visitor, "corpus")
    await visitor.use("Start from", string_array_value={"data": ["Text file"]})
    return lambda: visitor.upload("A plain text", "text.txt", part * (APP_TEXT_BYTES // len(part)))


async def vector_file(visitor: Visitor) -> Start:
    vectors = np.random.default_rng(0).standard_normal((125_000, 300), np.float32)
    rows = (b"w%d %s\n" % (number, row.tobytes()) for number, row in enumerate(vectors))
    file = b"%d %d\n" % vectors.shape + b"".join(rows)
    await _go_to(visitor, "corpus")
    await visitor.use("Start from", string_array_value={"data": ["Vector file"]})
    return lambda: visitor.upload("A word2vec file", "vectors.bin", file)


SCENARIOS = {
    each.__name__: each for each in (workbook, marking, worksheets, training, real_text, vector_file)
}
