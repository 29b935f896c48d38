"""How a class did: where its students first went wrong, and why."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from cbow_core.base.messages import Message, msg
from cbow_core.lesson import Lesson
from cbow_core.marking.marks import FirstMistake
from cbow_core.marking.papers import Paper

UNKNOWN_CAUSE = msg("None of the usual mistakes explains it.")


class StageMistakes(NamedTuple):
    """A stage at which some students made their first mistake."""

    stage: str
    title: Message
    # The commonest first.
    causes: list[tuple[Message, int]]
    # The sheet of a student whose mistake had the commonest cause.
    lesson: Lesson

    @property
    def students(self) -> int:
        return sum(count for _, count in self.causes)


def first_mistakes(papers: Iterable[Paper]) -> list[StageMistakes]:
    """In the order of the stages."""
    found = [
        (each.first_mistake, each.report.lesson) for each in papers if each.first_mistake and each.report
    ]
    by_stage: dict[str, list[tuple[FirstMistake, Lesson]]] = {}
    for mistake, lesson in sorted(found, key=lambda each: each[0].progress):
        by_stage.setdefault(mistake.stage, []).append((mistake, lesson))
    return [_of_a_stage(each) for each in by_stage.values()]


def _of_a_stage(found: list[tuple[FirstMistake, Lesson]]) -> StageMistakes:
    causes = Counter(mistake.why or UNKNOWN_CAUSE for mistake, _ in found).most_common()
    mistake, lesson = next(each for each in found if (each[0].why or UNKNOWN_CAUSE) == causes[0][0])
    return StageMistakes(mistake.stage, mistake.title, causes, lesson)


def overview(papers: list[Paper]) -> Message:
    scores = [paper.score / paper.out_of for paper in papers if paper.score is not None and paper.out_of]
    missing = sum(paper.status == "missing" for paper in papers)
    counts = msg(
        "Files: {files} · Marked: {marked} · Mean score: {mean} · With a mistake: {mistaken} · "
        "With a note: {noted}",
        files=len(papers) - missing,
        marked=len(scores),
        mean=f"{sum(scores) / len(scores):.0%}" if scores else "—",
        mistaken=sum(bool(paper.first_mistake) for paper in papers),
        noted=sum(bool(paper.notes) for paper in papers),
    )
    return msg("{counts} · Missing: {missing}", counts=counts, missing=missing) if missing else counts
