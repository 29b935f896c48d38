"""Layouts that no rule reads. Each notice states what was found, and leaves the decision to the person."""

import re
from collections.abc import Iterator

from cbow_core.base.messages import InputError, Message, excerpt, msg

_TREEBANK_ROW = re.compile(r"^\d+(?:\t[^\t\n]+){9}\n2\t", re.MULTILINE)
_TAGGED = re.compile(r"(?<!\S)\S{1,40}[/_|](?:[A-Z][A-Z$]{1,5}|nns?|vb[dgnz]?|jj|at|dt|in)(?!\S)")
_BROKEN_WORD = re.compile(r"(?<![^\W\d_])[^\W\d_]{1,40}[-‐\xad] ?\n *[a-zà-ỹ]+")
_UNFINISHED_LINE = re.compile(r"\w *\n *\w")
_SENTENCE_END = re.compile(r"[.!?。！？।؟]")


def refuse_treebank(head: str) -> None:
    if _TREEBANK_ROW.search(head) and re.search(r"\t(?:root|ROOT|NOUN|VERB)\t", head):
        raise InputError(
            msg(
                "The file is a CoNLL-U treebank, with a word and its tags on each line. "
                "Save its sentences as plain text, for example from the lines that start with “# text =”."
            )
        )


def notices(head: str, by_line: bool, by_spaces: bool) -> Iterator[Message]:
    tagged = _TAGGED.findall(head)
    if not by_spaces and 2 * len(tagged) > len(head.split()):
        yield msg(
            "Words carry tags, as in “{example}”, and the tags count as text. Remove the tags first.",
            example=excerpt(tagged[0]),
        )
    if broken := _BROKEN_WORD.search(head):
        yield msg(
            "A word with a hyphen at the end of a line, such as “{example}”, counts as two words. "
            "Join such words in the file if they are one.",
            example=excerpt(" ".join(broken[0].split())),
        )
    if not by_line and len(_UNFINISHED_LINE.findall(head)) > 5 * len(_SENTENCE_END.findall(head)) + 1:
        yield msg(
            "Few lines have a full stop, so lines are joined into long sentences. "
            "If each line is a sentence, say so in the settings (--lines on the command line)."
        )
