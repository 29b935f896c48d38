"""The rules by which a text may be read, and what each did to one."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from cbow_core.base.messages import InputError, Message, excerpt, msg


class Rule(NamedTuple):
    did: Message
    passed: Message  # where it fits the text, but is switched off
    switch_off: Message
    switch_on: Message


_AS_PLAIN = msg("Read as plain text")
RULES = {
    "html": Rule(
        msg("Read as HTML, without its tags, scripts and menus."),
        msg("This looks like HTML, and its tags count as words."),
        _AS_PLAIN,
        msg("Read as HTML"),
    ),
    "subtitles": Rule(
        msg("Read as subtitles, without their numbers and times. Each ends a sentence."),
        msg("These look like subtitles, and their times count as words."),
        _AS_PLAIN,
        msg("Read as subtitles"),
    ),
    "table": Rule(
        msg("Read as a table: only the column “{column}”. Each row ends a sentence."),
        msg("This looks like a table, and all its columns count as words."),
        _AS_PLAIN,
        msg("Read as a table"),
    ),
    "gutenberg": Rule(
        msg("Project Gutenberg's header and licence are left out."),
        msg("Project Gutenberg's header and licence count as words."),
        msg("Keep the licence"),
        msg("Leave out the licence"),
    ),
    "readings": Rule(
        msg("Japanese readings in 《》 and the editors' notes are left out."),
        msg("Japanese readings in 《》 count as words."),
        msg("Keep the readings"),
        msg("Leave out the readings"),
    ),
    "spaced": Rule(
        msg("The text is already cut into words, and they are kept as spaced. Each line ends a sentence."),
        msg("The text looks already cut into words, and is cut anew."),
        msg("Cut the words anew"),
        msg("Keep the words as spaced"),
    ),
    "turkish": Rule(
        msg("Read as Turkish: a capital I becomes ı."),
        msg("This looks like Turkish, but a capital I becomes i."),
        msg("Turn I into i"),
        msg("Turn I into ı"),
    ),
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

    def findings(self) -> tuple[Finding, ...]:
        found = list(map(Finding, self._of_files()))
        for rule in self.fitting:
            if rule in self.without:
                found.append(Finding(RULES[rule].passed, rule))
            elif rule == "table":
                texts = Message(RULES[rule].did.template, {"column": excerpt(self.columns[0])})
                found.append(Finding(texts, rule, True, tuple(self.columns[1:])))
            else:
                found.append(Finding(RULES[rule].did, rule, True))
        if count := self.left_out["rows"]:
            found.append(Finding(msg("Rows left out for lacking that column: {count:,}.", count=count)))
        if count := self.left_out["long words"]:
            found.append(Finding(msg("Words left out for their length: {count:,}.", count=count)))
        return (*found, *map(Finding, self.notices.values()))

    def _of_files(self) -> Iterable[Message]:
        read, left_out = (
            excerpt(" · ".join(names[:9]), 80) for names in (self.files_read, self.files_left_out)
        )
        if len(self.files_read) > 1:
            yield msg(
                "Files read from the archive: {count:,} ({names}).", count=len(self.files_read), names=read
            )
        if self.files_left_out:
            yield msg("Files left out: {count:,} ({names}).", count=len(self.files_left_out), names=left_out)
