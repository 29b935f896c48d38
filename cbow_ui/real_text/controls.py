"""The top of the Real text page: which text, how to train, and how far training has come."""

import re
from collections.abc import Callable
from functools import cache, partial
from itertools import product
from typing import Any

import streamlit as st

from cbow_core.base.messages import InputError, Message, excerpt, msg
from cbow_core.base.numerals import parse_number
from cbow_core.corpus import limits
from cbow_core.corpus.jobs import Source
from cbow_core.corpus.sample import sample_text
from cbow_core.models.word2vec.conventions import CONVENTIONS, variant_name
from cbow_ui.controls.settings import TOKENIZERS
from cbow_ui.real_text.corpus_state import MOST_THREADS, CorpusState
from cbow_ui.real_text.result import Origin
from cbow_ui.shell import bridge, figures, waiting, widgets
from cbow_ui.shell.state import Workspace

_ORIGINS: dict[Origin, Message] = {
    "english": msg("English vectors"),
    "sample": msg("Generated sample"),
    "file": msg("Text file"),
    "paste": msg("Pasted text"),
    "vectors": msg("Vector file"),
}
# An empty field means the default for the text's size.
_NUMBERS = {
    "dim": (msg("Dimension"), msg("How many numbers stand for each word.")),
    "window": (msg("Window"), msg("Each step takes from 1 to this many words on each side.")),
    "epochs": (msg("Epochs"), msg("How many times training goes through the text.")),
    "min_count": (msg("Minimum count"), msg("A word that occurs fewer times gets no vector.")),
    "sample": (
        msg("Subsampling"),
        msg("Very frequent words are often skipped. A smaller number skips more, but 0 skips none."),
    ),
    "negative": (msg("Negatives"), msg("How many wrong words each step scores, in negative sampling.")),
    "learning_rate": (msg("Learning rate"), msg("η: how far each update moves the weights.")),
    "seed": (msg("Seed"), msg("With one thread, the same seed gives the same vectors.")),
}
_EXCERPT_CHARACTERS = 120


def bar(work: Workspace, state: CorpusState) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        origin = st.segmented_control(
            work.say(msg("Start from")),
            list(_ORIGINS),
            default=state.origin,
            required=True,
            size="large",
            wrap=True,
            format_func={origin: work.say(title) for origin, title in _ORIGINS.items()}.__getitem__,
            # The browser knows an option by its text, and a reload may bring another state.
            key=f"origin-{work.language}-{id(state)}",
        )
        state.choose_origin(origin)
        if origin in ("english", "vectors"):
            return
        _model(work, state)
        popover = st.popover(work.say(msg("More")), key="more", on_change="rerun")
        if popover.open:
            with popover, st.container(width=660):
                _settings(work, state)
        # While one runs, a second press would throw it away.
        if (
            st.button(work.say(msg("Train")), type="primary", width=110, disabled=bool(state.job))
            and not state.job
        ):
            widgets.perform(work, state.train)


def _model(work: Workspace, state: CorpusState) -> None:
    def choose(model: tuple[str, str]) -> None:
        state.choose("architecture", model[0])
        state.choose("objective", model[1])

    models = product(CONVENTIONS["architecture"], CONVENTIONS["objective"])
    titles = {model: variant_name(*model) for model in models}
    chosen = state.settings.architecture, state.settings.objective
    widgets.choice(work, "corpus-model", msg("Model"), chosen, choose, titles, width=320, filter_mode=None)


def _settings(work: Workspace, state: CorpusState) -> None:
    def choose(key: str, typed: str) -> None:
        number = parse_number(typed) if typed.strip() else None
        state.choose(key, int(number) if number is not None and number.is_integer() else number)

    st.caption(work.say(msg("Leave a field empty, and its value is chosen to suit the size of the text.")))
    columns = st.columns(3)
    for place, (key, (label, why)) in enumerate(_NUMBERS.items()):
        with columns[place % 3]:
            typed = f"{state.chosen[key]:.16g}" if key in state.chosen else ""
            hint = work.say(msg("automatic"))
            widgets.text(work, f"corpus-{key}", label, typed, partial(choose, key), why, placeholder=hint)
    with columns[2]:
        label, why = msg("Threads"), msg("More threads may be faster, but no two runs are then the same.")
        threads, bounds = state.settings.threads, (1, MOST_THREADS)
        widgets.whole_number(work, "threads", label, threads, partial(state.choose, "threads"), bounds, why)
    left, right = st.columns(2, vertical_alignment="bottom")
    with left:
        apply: Callable[[Any], None] = state.choose_tokenizer
        widgets.choice(work, "corpus-tokenizer", msg("Tokenizer"), state.tokenizer_in_use, apply, TOKENIZERS)
    with right:
        label, why = msg("Decay"), msg("Lower the learning rate in a straight line to zero.")
        widgets.switch(work, "corpus-decay", label, state.settings.decay, partial(state.choose, "decay"), why)


def source(work: Workspace, state: CorpusState) -> None:
    """The way to give the chosen kind of text, or the sample's first lines."""
    if state.origin == "english":
        return
    if state.origin == "sample":
        label = msg(
            "This sample is not real writing. CBOW Lab makes it from a small grammar, so its patterns "
            "are there on purpose. It begins:"
        )
        figures.draw(work, "source", figures.note(label, "muted"), figures.note(f"“{_sample_opening()}”"))
        return
    wide, narrow = st.columns([3, 1], gap="medium")
    with wide:
        if state.origin == "paste":
            _paste_box(work, state)
        elif state.origin == "file":
            _text_file(work, state)
        else:
            label = msg("A word2vec file (text or binary) or a GloVe file, also in gz, bz2 or zip")
            widgets.upload(
                work, "vectors", label, state.open_vectors, limits.APP_VECTOR_BYTES, state.undecoded
            )
    with narrow:
        if state.origin == "vectors":
            _first_words(work, state)
        else:
            why = msg("Otherwise wrapped lines are joined, and a blank line or a full stop ends a sentence.")
            widgets.switch(
                work, "lines", msg("One sentence a line"), state.lines, partial(setattr, state, "lines"), why
            )


def _first_words(work: Workspace, state: CorpusState) -> None:
    def choose(typed: str) -> None:
        digits = re.sub(r"[\s,._](?=\d{3})", "", typed.strip())
        if digits and not (digits.isdecimal() and len(digits) < 13 and int(digits) > 1):
            raise InputError(msg("Type a whole number of words, at least 2, or leave the field empty."))
        state.first_words = int(digits) if digits else None

    label = msg("Words to open")
    why = msg("Open only the first words of the next file. They are usually the most frequent.")
    widgets.text(
        work,
        "first-words",
        label,
        str(state.first_words or ""),
        choose,
        why,
        placeholder=work.say(msg("all")),
    )


def _paste_box(work: Workspace, state: CorpusState) -> None:
    label = work.say(msg("Paste a text, in any language"))
    st.text_area(
        label, value=state.pasted, key=_paste_key(state), height=150, on_change=_paste, args=(work, state)
    )
    refusal = msg(
        "A pasted text may have {pasted} MB. Save this one as a file, which may have {file} MB.",
        pasted=limits.APP_PASTED_BYTES // 1_000_000,
        file=limits.APP_TEXT_BYTES // 1_000_000,
    )
    bridge.show(
        work,
        "real_text/paste_limit",
        {"label": label, "mostBytes": limits.APP_PASTED_BYTES, "refusal": refusal},
    )


def _paste_key(state: CorpusState) -> str:
    return f"pasted-{id(state)}"


def _paste(work: Workspace, state: CorpusState) -> None:
    """As a callback, this comes before a press of Train that arrives with it."""
    with work.attempt():
        state.paste(st.session_state[_paste_key(state)])


def _text_file(work: Workspace, state: CorpusState) -> None:
    def take(data: bytes, encoding: str, name: str) -> None:
        state.open_text(data, encoding, name)
        state.train()

    label = msg("A plain text, web page, subtitles or CSV, also in gz, bz2 or zip. Training starts at once.")
    widgets.upload_named(work, "corpus", label, take, limits.APP_TEXT_BYTES, state.undecoded)
    if state.file:
        figures.draw(work, "source", figures.note(excerpt(state.file.name, _EXCERPT_CHARACTERS), "muted"))


@cache
def _sample_opening() -> str:
    return Source(sample_text().encode()).opening(_EXCERPT_CHARACTERS)


def status(work: Workspace, state: CorpusState) -> None:
    # The container is always there, so that what follows keeps its place.
    with st.container():
        if state.job:
            waiting.show(work, [state.job])
        elif state.notice:
            figures.warn(work, "notice", state.notice)
