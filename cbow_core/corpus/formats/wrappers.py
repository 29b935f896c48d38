"""A book without what its library has put around it and between its words."""

import re
from collections.abc import Iterable, Iterator

from cbow_core.corpus.formats.scripts import READING

_THE_BOOK = r"OF\s(?:TH(?:E|IS)\s)?(?:COPYRIGHTED\s)?PROJECT\sGUTENBERG"
_GUTENBERG_STARTS = rf"\*{{3}}\s?START\s{_THE_BOOK}(?:[^*]{{0,300}}\*{{3}}|.*)|\*END[ *]+THE SMALL PRINT.*"
_GUTENBERG_ENDS = rf"(?:\*{{3}}\s?)?END\s{_THE_BOOK}.*"
_CREDIT = r"(?:\s{1,20}(?:Produced by|E-?text prepared by)(?:.+\n){1,6}(?=\s*\n))?"
# The group `start` is where a book starts, and any other match is where it ends.
GUTENBERG = re.compile(
    rf"\n[ \t]*(?:(?P<start>{_GUTENBERG_STARTS}){_CREDIT}|{_GUTENBERG_ENDS})", re.IGNORECASE
)
AOZORA = re.compile(
    r"\n(?:(?P<start>-{20,}\n【テキスト中に現れる記号について】(?s:.{0,3000}?)\n-{20,})|底本：)"
)
_AOZORA_MARKS = re.compile(rf"※?［＃[^［］\n]*］|｜|{READING.pattern}")
_LONGEST_MARK = 4_000


def unwrapped(blocks: Iterable[str], head: str, marks: re.Pattern[str]) -> Iterator[str]:
    """The text between the marks of each book, where several have been joined into one file."""
    first = marks.search("\n" + head)
    is_inside = not (first and first["start"])
    for text in _cut_outside(marks, blocks):
        place = 0
        for mark in marks.finditer(text):
            if is_inside:
                yield text[place : mark.start()] + "\n\n"
            is_inside, place = bool(mark["start"]), mark.end()
        if is_inside:
            yield text[place:]


def without_readings(blocks: Iterable[str]) -> Iterator[str]:
    """In the notation of Aozora Bunko, from which most Japanese books come."""
    return (_AOZORA_MARKS.sub("", text) for text in _cut_outside(_AOZORA_MARKS, blocks))


def _cut_outside(marks: re.Pattern[str], blocks: Iterable[str]) -> Iterator[str]:
    """The same text after a line break, in blocks that part no mark, nor one from the letter before it."""
    held = "\n"
    for block in blocks:
        held += block
        cut = len(held) - _LONGEST_MARK
        if cut > _LONGEST_MARK:
            for mark in reversed(list(marks.finditer(held, cut - _LONGEST_MARK))):
                if mark.start() <= cut < mark.end():
                    cut = max(mark.start() - 1, 0)
            yield held[:cut]
            held = held[cut:]
    yield held
