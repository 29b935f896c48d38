"""What is said in an SRT or WebVTT file."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

_TIME = r"\d{1,3}:\d\d?(?::\d\d?)?(?:[.,:]\d{1,3})?"
_TIMING = re.compile(rf"^[ \t]*{_TIME}[ \t]*-->[ \t]*{_TIME}", re.MULTILINE)
_NOT_SAID = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")
# Italics, speakers, times of single words and readings, and positions such as {\an8}.
_STYLING = re.compile(r"<rt>[^<>]*</rt>|</?[\w.:]+(?:\s[^<>]*)?>|\{\\[^{}]*\}")
_TIMED_WORD = re.compile(rf"<{_TIME}><c")
_FIRST_CUE_WITHIN = 400


def are_subtitles(head: str) -> bool:
    start = head.lstrip()
    return start.startswith("WEBVTT") or bool(_TIMING.search(start[:_FIRST_CUE_WITHIN]))


def spoken(lines: Iterable[str], head: str) -> Iterator[str]:
    """Each cue's lines, with a blank line between cues."""
    is_vtt = head.lstrip().startswith("WEBVTT")
    # Automatic captions roll upward, so that each line comes again in the next cues.
    rolls = bool(_TIMED_WORD.search(head))
    before, said, is_aside = "", "", False
    for raw, following in pairwise(chain(lines, [""])):
        line, starts_block, before = raw.strip(), not before, raw
        if _TIMING.match(line):
            is_aside = False
            yield "\n"
        elif not line:
            is_aside = False
        elif is_aside or (is_vtt and starts_block and _NOT_SAID.match(line)):
            is_aside = True
        elif not (
            _TIMING.match(following) and (line.lstrip("\ufeff").isdigit() or (is_vtt and starts_block))
        ):
            text = html.unescape(_STYLING.sub("", line)).replace("\\N", " ").strip()
            if not (rolls and text == said):
                yield (said := text) + "\n"
