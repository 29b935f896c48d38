"""Which of a table's own words or numbers a pasted or saved label stands for."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cbow_core.base.messages import InputError, excerpt, msg
from cbow_core.io.tables import counts_up
from cbow_core.lesson.text import nfc

DIMENSION = re.compile(r"(?:d|dim|dimension)[\W_]?(\d+)", re.IGNORECASE)
_TOKEN = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
_NUMBERED = re.compile(r"(\D*)(\d{1,4})\W{0,2}")
# What may stand around a word: the apostrophe that keeps a spreadsheet from running it, a comment's #, v_.
_AROUND = re.compile(
    r"""^(?:'(?=[=+\-@"'])|# ?(?=\w)|(?:[uve]|vec(?:tor)?|emb(?:edding)?)[_( ]|["'])|(?<=\w)["':)]+$""",
    re.IGNORECASE,
)
_PLAIN = str.maketrans("，；\r", ",;\n", "\ufeff\u200b\u200e\u200f\u2060\u2061\u2062\u2063")


def normalized(text: str) -> str:
    return nfc(text).replace("\r\n", "\n").translate(_PLAIN)


def _plain(label: str) -> str:
    return " ".join(normalized(label).replace("’", "'").split())


class Side:
    """The labels along one side of the table that is to be filled. A word may stand there twice."""

    def __init__(self, labels: Sequence[str]) -> None:
        self.labels = tuple(labels)
        # Dimensions are only numbered, so any name will do for them.
        self.has_words = not counts_up(self.labels)
        # Letter case counts only where it tells labels apart.
        exact = {_plain(label): label for label in self.labels}
        folded = Counter(key.casefold() for key in exact)
        self._spellings = {
            key.casefold(): own for key, own in exact.items() if folded[key.casefold()] == 1
        } | exact

    def __len__(self) -> int:
        return len(self.labels)

    def own(self, label: str) -> str | None:
        """The label of this side that is meant, if any is."""
        if label in self.labels:
            return label
        plain = _plain(label[:200])
        if not self.has_words and (dimension := DIMENSION.fullmatch(plain)):
            plain = dimension[1]
        forms = (
            form
            for key in (plain, plain.removeprefix("'"), _AROUND.sub("", plain))
            for form in (key, key.casefold())
        )
        return next((self._spellings[form] for form in forms if form in self._spellings), None)

    def has_all(self, labels: Sequence[str]) -> bool:
        return bool(labels) and all(self.own(label) is not None for label in labels)

    def is_listed_in(self, cells: Sequence[str]) -> bool:
        """Whether these are all the labels and at most a heading, even if they look like numbers."""
        return 1 < len(self) <= len(cells) <= len(self) + 1 and set(map(self.own, cells)) >= set(self.labels)

    def named(self, labels: Sequence[str]) -> int:
        """How many of the labels are this side's words. A mere numbering names none by chance."""
        if not self.has_words or (counts_up(labels) and not self.has_all(labels)):
            return 0
        return sum(self.own(label) is not None for label in labels)

    def words_in(self, labels: list[str]) -> list[str]:
        """The words, if each of several labels holds one, as “row 2: cat” and “cat_vector” do."""
        if len(labels) < 2 or not self.has_words or self.has_all(labels):
            return labels
        tokens = [set(_TOKEN.findall(label)) for label in labels]
        shared = set.intersection(*tokens)
        found = [[word for word in each - shared if self.own(word) and not word.isdigit()] for each in tokens]
        return [each[0] for each in found] if all(len(each) == 1 for each in found) else labels

    def places(self, labels: Sequence[str], whole: bool = False) -> list[int]:
        """Where each label stands. If `whole`, they must fill the side."""
        free: list[str | None] = list(self.labels)
        places = []
        for label in labels:
            if (own := self.own(label)) is None:
                raise InputError(
                    msg(
                        "This table has no “{word}”. Its labels are: {labels}.",
                        word=excerpt(label),
                        labels=excerpt(", ".join(self.labels), 60),
                    )
                )
            if own not in free:
                raise InputError(msg("“{word}” is there twice. Keep one.", word=excerpt(own)))
            places.append(free.index(own))
            free[places[-1]] = None
        if whole and (missing := next(filter(None, free), None)):
            raise InputError(msg("The file has nothing for “{word}”. Add it.", word=excerpt(missing)))
        return places


class Target(NamedTuple):
    """The table to be filled, as the person sees it. A vector is one row."""

    down: Side
    across: Side
    is_file: bool = False  # a file fills it all, and may bring another dimension

    @classmethod
    def of(cls, sides: Sequence[Sequence[str]], is_file: bool = False) -> "Target":
        down, across = [["1"], ["1"], *sides][-2:]
        return cls(Side(down), Side(across), is_file)

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.down, self.across

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.down), len(self.across)

    @property
    def words(self) -> Side:
        return next((side for side in self.sides if side.has_words), Side([]))

    def is_filled_by(self, shape: tuple[int, int]) -> bool:
        return sorted(shape) == sorted(self.shape)

    def takes(self, shape: tuple[int, int]) -> bool:
        """Whether this is the whole table, or a file with a row for each word and another dimension."""
        return self.is_filled_by(shape) or (self.is_file and shape[0] == len(self.words))


def numbering(labels: Sequence[str]) -> list[int] | None:
    """The place of each label, if they only number things, such as d2, d1, d3."""
    matches = [match for label in labels if (match := _NUMBERED.fullmatch(label))]
    if not labels or len(matches) < len(labels) or len({match[1] for match in matches}) > 1:
        return None
    numbers = [int(match[2]) for match in matches]
    first = min(numbers)
    return [number - first for number in numbers] if counts_up(list(map(str, sorted(numbers)))) else None
