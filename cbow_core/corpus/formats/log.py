"""The rules by which a text may be read, and what each did to one."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cbow_core.base.messages import InputError, Message, excerpt, msg

# What each does, where it applies.
RULES = {
    "html": msg("Read as HTML, without its tags, scripts and menus."),
    "subtitles": msg("Read as subtitles, without their numbers and times. Each ends a sentence."),
    "table": msg("Read as a table: only the column “{column}”. Each row ends a sentence."),
    "gutenberg": msg("Project Gutenberg's header and licence are left out."),
    "readings": msg("Japanese readings in 《》 and the editors' notes are left out."),
    "spaced": msg(
        "The text is already cut into words, and they are kept as spaced. Each line ends a sentence."
    ),
    "turkish": msg("Read as Turkish: a capital I becomes ı."),
}


class Finding(NamedTuple):
    """Something to tell of how a text was read."""

    message: Message
    rule: str | None = None  # switch it, and the text is read otherwise
    applied: bool = False
    other_columns: tuple[str, ...] = ()


class Log:
    def __init__(self, without: Iterable[str] = ()) -> None:
        names = {name.strip().lower() for name in ([without] if isinstance(without, str) else without)}
        for name in sorted(names - {*RULES, "all"}):
            raise InputError(
                msg(
                    "“{name}” is not a rule of reading. Choose from: {rules}.",
                    name=excerpt(name),
                    rules=", ".join([*RULES, "all"]),
                )
            )
        self.without = set(RULES) if "all" in names else names
        self.fitting: dict[str, None] = {}
        self.columns: list[str] = []  # the one that was read, then others that hold text
        self.files_read: list[str] = []
        self.files_left_out: list[str] = []
        self.left_out: Counter[str] = Counter()
        self.notices: dict[str, Message] = {}  # the first of each kind

    def applies(self, rule: str) -> bool:
        """Note that a rule fits the text, and say whether to follow it."""
        self.fitting[rule] = None
        return rule not in self.without

    def findings(self) -> Iterator[Finding]:
        read, left_out = (
            excerpt(" · ".join(names[:9]), 80) for names in (self.files_read, self.files_left_out)
        )
        if (count := len(self.files_read)) > 1:
            yield Finding(msg("Files read from the archive: {count:,} ({names}).", count=count, names=read))
        if count := len(self.files_left_out):
            yield Finding(msg("Files left out: {count:,} ({names}).", count=count, names=left_out))
        for rule in self.fitting:
            if rule in self.without:
                yield Finding(msg("The rule “{rule}” fits this text, but is switched off.", rule=rule), rule)
            elif rule == "table":
                column, *others = self.columns
                yield Finding(
                    Message(RULES[rule].template, {"column": excerpt(column)}), rule, True, tuple(others)
                )
            else:
                yield Finding(RULES[rule], rule, True)
        if count := self.left_out["rows"]:
            yield Finding(msg("Rows left out for lacking that column: {count:,}.", count=count))
        if count := self.left_out["long words"]:
            yield Finding(msg("Words left out for their length: {count:,}.", count=count))
        yield from map(Finding, self.notices.values())
