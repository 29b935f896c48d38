"""The rarer settings, behind "More"."""

import streamlit as st

from cbow_core.base import limits
from cbow_core.base.messages import InputError, Message, excerpt, msg
from cbow_core.lesson import Lesson, editing
from cbow_core.models.word2vec.conventions import CONVENTIONS, WORD2VEC_C_DIFFERENCES, word2vec_c_keys
from cbow_ui.controls import settings
from cbow_ui.shell import widgets
from cbow_ui.shell.state import Workspace

_ORDERS: dict[editing.Order | None, Message] = {
    "appearance": msg("First appearance"),
    "alphabetical": msg("Alphabetical"),
    "frequency": msg("Most frequent first"),
}


def menu(work: Workspace) -> None:
    text_column, model_column = st.container(width=660).columns(2, gap="medium")
    with text_column:
        _settings(work, "text")
        _vocabulary(work)
    with model_column:
        _settings(work, "model")
        if settings.SETTINGS["codes"].applies(work.lesson):
            _codes_field(work)
        keep = widgets.preferring(work, "decimals")
        widgets.whole_number(work, "decimals", msg("Decimals"), work.decimals, keep, (1, limits.DECIMALS))
        keys = word2vec_c_keys(work.lesson)
        if all(getattr(work.lesson, key) == value for key, value in keys.items()):
            st.caption(work.say(WORD2VEC_C_DIFFERENCES))
        elif st.button(work.say(msg("Use word2vec.c's conventions"))):
            widgets.perform(work, lambda: work.change(**keys))


def _settings(work: Workspace, place: str) -> None:
    for key, setting in settings.at(place, work.lesson).items():
        value, apply = getattr(work.lesson, key), widgets.changing(work, key)
        if setting.bounds:
            widgets.whole_number(work, key, setting.label, value, apply, setting.bounds, setting.help)
        elif setting.choices:
            with st.container(gap="xxsmall"):
                widgets.choice(work, key, setting.label, value, apply, setting.choices, setting.help)
                if key in CONVENTIONS:
                    st.caption(work.say(CONVENTIONS[key][value].effect))


def _vocabulary(work: Workspace) -> None:
    def reorder(order: editing.Order | None) -> None:
        if order:
            work.change(vocabulary=editing.ordered_vocabulary(work.lesson, order))

    order = settings.vocabulary_order(work.lesson)
    orders = _ORDERS if order else {None: msg("As typed below"), **_ORDERS}
    widgets.choice(work, "order", msg("Vocabulary order"), order, reorder, orders)
    widgets.text(
        work,
        "vocabulary",
        msg("Vocabulary, row by row"),
        " ".join(work.lesson.vocabulary),
        lambda typed: work.change(vocabulary=_listed(typed, work.lesson) or None),
        msg("Type your book's order. You may add words that the text lacks."),
    )


def _codes_field(work: Workspace) -> None:
    lesson = work.lesson
    widgets.text(
        work,
        "codes",
        settings.SETTINGS["codes"].label,
        " ".join(f"{word}={code}" for word, code in zip(lesson.vocabulary, lesson.word_codes, strict=True)),
        lambda typed: work.change(codes=_codes(typed, work.lesson) or None),
        msg("Type your book's tree as word=010, or clear this for the Huffman tree."),
    )


def _listed(typed: str, lesson: Lesson) -> list[str]:
    """Words between spaces. Commas may part them too, unless a word of the lesson has one."""
    commas_are_words = any("," in word for word in lesson.vocabulary)
    return (typed if commas_are_words else typed.replace(",", " ")).split()


def _codes(typed: str, lesson: Lesson) -> dict[str, str]:
    pairs = [entry.rpartition("=") for entry in _listed(typed, lesson)]
    for word, _, entry in pairs:
        if not word:
            raise InputError(msg("“{entry}” is not a code. Write each as word=010.", entry=excerpt(entry)))
    return {word: code for word, _, code in pairs}
