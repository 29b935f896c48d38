"""What the subcommands share: their language, common options and ways to print."""

import json
import os
import sys
from collections.abc import Iterable
from typing import Annotated, Any, Literal

import typer

from cbow_core.base.messages import LANGUAGES, InputError, Message, msg
from cbow_core.lesson import Lesson

Encoding = Annotated[str, typer.Option(help="The encoding of text files that have no byte-order mark.")]
Format = Annotated[Literal["table", "json"], typer.Option("--format", case_sensitive=False)]

# The flags that counting and attention read. word2vec reads all but --causal.
_FLAGS_READ = {
    "counts": {"method", "text", "words", "window", "dim"},
    "attention": {"method", "text", "words", "dim", "causal", "w_in"},
}


def given(**flags: Any) -> dict[str, Any]:
    """Those that were typed. A flag that was left out is None."""
    return {name: value for name, value in flags.items() if value is not None}


def refuse_unused(flags: Iterable[str], lesson: Lesson) -> None:
    """A flag that the lesson's method ignores would give another result than the one asked for."""
    method = lesson.method
    for name in flags:
        flag = name.replace("_", "-")
        is_read = name != "causal" if method == "word2vec" else name in _FLAGS_READ[method]
        if not is_read:
            raise InputError(
                msg(
                    "The method “{method}” does not use --{flag}. Leave it out, or choose another --method.",
                    method=method,
                    flag=flag,
                )
            )
        if method == "counts" and lesson.counts and name in ("text", "window"):
            raise InputError(
                msg("This lesson has its own table of counts, so it does not use --{flag}.", flag=flag)
            )


def language() -> str:
    """English, unless CBOW_LANGUAGE names another of the product's languages."""
    chosen = os.environ.get("CBOW_LANGUAGE", "en")
    return chosen if chosen in LANGUAGES else "en"


def complain(message: Message) -> None:
    print(message.render(language()), file=sys.stderr)


def print_json(content: Any) -> None:
    sys.stdout.buffer.write(json.dumps(content, ensure_ascii=False, allow_nan=False).encode() + b"\n")
