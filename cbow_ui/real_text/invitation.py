"""What the Real text page says before it has a result."""

import streamlit as st

from cbow_core.base.messages import msg
from cbow_ui.real_text.corpus_state import CorpusState
from cbow_ui.shell import figures
from cbow_ui.shell.state import Workspace

_SHORTCUTS = (
    (msg("Minimum count"), msg("A word that occurs only once or twice gives too little to learn from.")),
    (
        msg("Subsampling"),
        msg("Words such as “the” say little about their neighbours, so they are often skipped."),
    ),
    (msg("Negative sampling"), msg("A step scores the right word and a few wrong ones, not every word.")),
    (msg("Decay"), msg("The learning rate falls to nearly zero, so that the vectors settle.")),
)


def show(work: Workspace, state: CorpusState) -> None:
    idea = msg(
        "One sentence is too short to show that word2vec learns meaning. Training on a long text repeats "
        "the Walkthrough's step many times. Words used in the same places then get similar vectors."
    )
    next_step = msg(
        "Press Train. You can then ask for neighbours and analogies, see a map of the words, "
        "and open one step of the training in the Walkthrough."
    )
    books = msg(
        "For a free book, save one as “Plain Text UTF-8” from Project Gutenberg (gutenberg.org), or try "
        "Wikisource (wikisource.org) for Vietnamese and Chinese. Then choose Text file above."
    )
    if state.origin == "file":
        next_step = msg(
            "Choose a file. You can then ask for neighbours and analogies, see a map of the words, "
            "and open one step of the training in the Walkthrough."
        )
    elif state.origin == "vectors":
        next_step = msg(
            "Open a file of vectors to ask for neighbours and analogies, and see a map of its words."
        )
    shortcuts = figures.table([msg("What a long text adds"), msg("Why")], _SHORTCUTS) | {"prose": True}
    heading = figures.note(msg("From one sentence to a whole book"), "heading")
    st.space("xsmall")
    figures.draw(
        work,
        "invitation",
        heading,
        figures.note(idea),
        figures.note(next_step),
        figures.note(books),
        shortcuts,
    )
