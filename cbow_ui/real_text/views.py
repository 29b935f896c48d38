"""What the Real text page shows of a result."""

from dataclasses import replace
from functools import partial

import streamlit as st

from cbow_core.base import limits
from cbow_core.base.messages import InputError, Message, excerpt, msg
from cbow_core.corpus.trained import Trained
from cbow_core.models.word2vec.conventions import CONVENTIONS
from cbow_core.models.word2vec.objectives import OBJECTIVES
from cbow_core.plots import losses
from cbow_core.plots import words as word_plots
from cbow_core.vectors import writing
from cbow_core.vectors.evaluation import Score
from cbow_core.vectors.projection import fit_projection
from cbow_core.vectors.questions import BLANK, WordSum
from cbow_core.vectors.space import WordSpace
from cbow_ui.controls import explore
from cbow_ui.real_text.corpus_state import CorpusState
from cbow_ui.real_text.result import Result, as_file
from cbow_ui.shell import downloads, figures, resources, waiting, widgets
from cbow_ui.shell.figures import Figure
from cbow_ui.shell.form import Form
from cbow_ui.shell.state import Workspace

MAPPED_WORDS, MOST_MAPPED_WORDS = 100, 200
_MOST_SECTIONS = 40
# The most frequent English words, such as "the" and "of", make a dull first map.
_ENGLISH_MAP = (
    "king queen prince princess man woman boy girl father mother horse cow sheep dog cat "
    "red green blue yellow two three four five france england spain italy"
)
_ABOUT_THE_BLANK = {
    "skipgram": msg("Skip-gram learns from one word at a time. Here it is given the mean of the context."),
    "negative_sampling": msg(
        "Negative sampling scores each word separately, so the probabilities need not add up to 1."
    ),
}
_FILES = (
    (msg("word2vec text"), "vectors.txt", writing.write_text, 4e-7),
    (msg("word2vec binary"), "vectors.bin", writing.write_binary, 5e-9),
    (msg("Projector: vectors"), "vectors.tsv", writing.write_projector_vectors, 4e-7),
    (msg("Projector: words"), "metadata.tsv", writing.write_projector_metadata, 0),
)


def section(work: Workspace, key: str, title: Message, *remarks: Message) -> None:
    st.space("xsmall")
    notes = (figures.prose(remark, "muted") for remark in remarks)
    figures.draw(work, f"section-{key}", figures.note(title, "heading"), *notes)


def questions(work: Workspace, result: Result) -> None:
    if result.about.origin == "english":
        how = msg(
            "Each word is a vector, so words can be added and subtracted. Try your own words below, "
            "or choose a text above to train your own vectors."
        )
        section(work, "ask", msg("What is king − man + woman?"), how, _summary(result))
    else:
        kept = msg(
            "These vectors are kept on the server while this tab is connected, and for {minutes} minutes "
            "more. To keep them longer, download them at the end of this page.",
            minutes=resources.KEEP_MINUTES,
        )
        section(work, "ask", msg("Ask the trained vectors"), _summary(result), kept)
    explore.explore(
        asking(work, result), result.space, _predictor(result), result.suggestions, _analogy(result)
    )


def _summary(result: Result) -> Message:
    trained, (size, dim) = result.trained, result.space.vectors.shape
    made = msg("{size:,} vectors of dimension {dim}, from your file.", size=size, dim=dim)
    if result.about.origin == "english":
        made = msg("Here are {size:,} English words, with {dim} numbers each.", size=size, dim=dim)
    elif trained and trained.stopped:
        made = msg(
            "Stopped in epoch {epoch} of {epochs}, with {size:,} vectors.",
            epoch=int(trained.epochs_done) + 1,
            epochs=trained.settings.epochs,
            size=size,
        )
    elif trained:
        made = msg("{size:,} vectors from {tokens:,} words of text.", size=size, tokens=trained.corpus.tokens)
    return msg("{outcome} {settings}", outcome=made, settings=result.about.provenance)


def asking(work: Workspace, result: Result) -> explore.Asking:
    page = "english" if result.about.origin == "english" else "corpus"
    return explore.Asking(work, page, result.about.text_id)


def _analogy(result: Result) -> tuple[str, str, str] | None:
    known = set(result.space.words[:20_000])
    classics = (("king", "man", "woman"), ("king", "he", "she"))
    return next((words for words in classics if known.issuperset(words)), None)


def _predictor(result: Result) -> explore.Predictor | None:
    """A vector file has no W_out, so it cannot predict."""
    if not (trained := result.trained):
        return None
    before, after = result.around_blank
    example = [*before, BLANK, *after]
    settings = trained.settings
    measure = OBJECTIVES[settings.objective].measure
    remarks = tuple(filter(None, map(_ABOUT_THE_BLANK.get, (settings.architecture, settings.objective))))
    return explore.Predictor(
        trained.predict, settings.window, result.about.tokenizer, " ".join(example), measure, remarks=remarks
    )


def word_map(work: Workspace, result: Result) -> None:
    asked = asking(work, result)
    why = msg(
        "Words with similar vectors are usually close together here. The map leaves out most dimensions, "
        "so trust the cosines more."
    )
    section(work, "map", msg("A map of the words"), why)
    space, words = result.space, asked.sum_to_draw(result.space, _analogy(result))
    narrow, wide, last = st.columns([3, 5, 3], gap="medium", vertical_alignment="bottom")
    with narrow:
        sought = asked.field("find", msg("Find a word and its neighbours"), placeholder=result.suggestions[0])
    with wide:
        count = min(MAPPED_WORDS, len(space.words))
        usual = msg("the {count} most frequent", count=count)
        if result.about.origin == "vectors":
            usual = msg("the first {count} in the file", count=count)
        suggestion = _ENGLISH_MAP if result.about.origin == "english" else ""
        hint = suggestion or work.say(usual)
        chosen = space.listed(asked.field("mapped", msg("Words to map"), suggestion, hint))
    with last, st.container(horizontal=True):
        in_space = space.vectors.shape[1] >= 3 and Form(work).switch("map in 3-D", msg("3-D"), False)
        was_typed = asked.typed("analogy") is not None
        facing = bool(words) and Form(work).switch(
            "map faces the sum", msg("Best view of the analogy"), was_typed
        )
    figures.draw(work, "map", *_map(work, space, chosen, sought, words, facing, 3 if in_space else 2))


def _map(
    work: Workspace,
    space: WordSpace,
    chosen: list[str],
    sought: str,
    words: WordSum | None,
    facing: bool,
    axes: int,
) -> list[Figure]:
    """A word that has no vector is named, and the rest are still drawn.

    With `facing`, the map is of the plane that best fits the sum's own words.
    """
    warnings: list[Figure] = []

    def rows_of(words: list[str]) -> list[int]:
        rows = {word: space.row(word) for word in words}
        unknown = [word for word, row in rows.items() if row is None]
        try:
            for word in unknown[:1]:  # each costs a search for similar words
                space.find(word)
        except InputError as error:
            warnings.append(figures.note(error.message, "warning"))
        if others := excerpt(" · ".join(unknown[1:]), 200):
            warnings.append(
                figures.note(msg("These have no vector either: {words}", words=others), "warning")
            )
        return [row for row in rows.values() if row is not None]

    if len(chosen) > MOST_MAPPED_WORDS:
        warnings.append(
            figures.note(msg("Only the first {count} words are mapped.", count=MOST_MAPPED_WORDS), "warning")
        )
    base = rows_of(chosen[:MOST_MAPPED_WORDS]) or list(range(min(MAPPED_WORDS, len(space.words))))
    colours = dict.fromkeys(base, "ink")
    for row in rows_of([sought] if sought else []):
        near = [space.find(word) for word, _ in space.neighbours(space.words[row], explore.RANKED)]
        colours = dict.fromkeys(base, "muted") | dict.fromkeys(near, "context") | {row: "target"}
    # A question leaves the projection as it is, unless the chosen words are too few to fix it.
    fitted = base if len(set(base)) > axes else list(colours)
    if words:
        answer = [word for word, _ in space.nearest_to_sum(words.added, words.taken, 1)]
        own = [space.find(word) for word in (*words.added, *words.taken, *answer)]
        colours |= dict.fromkeys(own, "up")
        fitted = own if facing else fitted
    projection = fit_projection(space.unit[fitted], axes=axes)
    chart = figures.chart(work, word_plots.word_map(space, colours, projection, words), 560)
    caption = msg("{projection} Each vector was first scaled to length 1.", projection=projection.description)
    if facing:
        caption = msg(
            "The map is turned to show the analogy's words best. Each vector was first scaled to length 1."
        )
    return [*warnings, chart, figures.prose(caption, "muted")]


def epochs(work: Workspace, state: CorpusState, result: Result, trained: Trained) -> None:
    def history(word: str) -> list[Figure]:
        rows = [
            [f"{epoch:.4g}" if epoch else msg("0 (random)"), *(neighbour for neighbour, _ in ranking)]
            for epoch, ranking in trained.neighbours_by_epoch(word, explore.RANKED)
        ]
        ranks = [str(rank) for rank in range(2, len(rows[0]))]
        return [figures.table([msg("after epoch"), msg("nearest"), *ranks], rows) | {"prose": True}]

    remarks = [
        msg("The vectors start as random numbers. Meaning comes only from predicting words, step by step."),
        msg("{outcome} {settings}", outcome=trained.description, settings=trained.settings.description),
    ]
    if (held := len(trained.snapshots[0].vectors)) < len(trained.space.words):
        remarks.append(msg("Only the {count:,} most frequent words can be neighbours here.", count=held))
    section(work, "epochs", msg("How it learnt"), *remarks)
    wide, narrow = st.columns([3, 2], gap="large")
    with wide:
        label = msg("Neighbours over the epochs: type a word")
        asking(work, result).question("history", label, result.suggestions[0], history)
    with narrow:
        figures.draw(work, "corpus-loss", figures.chart(work, losses.corpus_loss(trained.losses)))
    if len(state.timings) > 1:
        figures.draw(work, "timings", _timings(state))


def _timings(state: CorpusState) -> Figure:
    rows: list[list[figures.Text]] = [
        [
            msg(
                "{architecture}, {objective}",
                architecture=CONVENTIONS["architecture"][each.settings.architecture].name,
                objective=CONVENTIONS["objective"][each.settings.objective].name,
            ),
            msg("{count:,}", count=each.vocabulary),
            msg("{count:,}", count=each.settings.dim),
            msg("{epochs:,.4g}", epochs=each.epochs_done),
            msg("{count:,}", count=each.settings.threads),
            f"{each.seconds:.2f}",
            msg("{count:,}", count=int(float(format(each.words_per_second, ".3g")))),
        ]
        for each in state.timings
    ]
    columns = [
        msg("vocabulary"),
        msg("dimension"),
        msg("epochs"),
        msg("threads"),
        msg("seconds"),
        msg("words a second"),
    ]
    return figures.table(["", *columns], rows, msg("Your latest trainings on this text, oldest first"))


def score_and_export(work: Workspace, state: CorpusState, result: Result) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        why = msg(
            "Each row of the file holds two words and a rating (cup mug 8.5), as in WordSim-353, "
            "or an analogy (man woman king queen), as in questions-words.txt."
        )
        section(work, "score", msg("Score the vectors"), why)
        label = msg("A similarity or analogy file")
        widgets.upload(work, "test", label, state.open_test_file, limits.FILE_BYTES)
        if state.scoring:
            waiting.show(work, [state.scoring], key="scoring")
        elif state.score:
            _score(work, state.score)
    with right:
        why = msg(
            "gensim loads the first two files. TensorFlow's Embedding Projector takes the last two together."
        )
        section(work, "export", msg("Download the vectors"), why)
        with st.container(horizontal=True):
            space = replace(result.space)  # without what it has cached
            for title, name, write, seconds_a_number in _FILES:
                seconds = seconds_a_number * space.vectors.size + 3e-6 * len(space.words)
                downloads.button(
                    work, title, name, "application/octet-stream", partial(as_file, write, space), seconds
                )


def _score(work: Workspace, score: Score | Message) -> None:
    if isinstance(score, Message):
        figures.warn(work, "score", score)
        return
    rows: list[list[figures.Text]] = [
        [name, msg("{count:,}", count=right), msg("{count:,}", count=asked), f"{right / asked:.1%}"]
        for name, right, asked in score.sections[:_MOST_SECTIONS]
    ]
    cut = msg("The first {shown} of {count:,} sections", shown=len(rows), count=len(score.sections))
    columns: list[figures.Text] = ["", msg("answered right"), msg("asked"), msg("share")]
    table = [figures.table(columns, rows, cut if len(rows) < len(score.sections) else "")] if rows else []
    figures.draw(work, "score", figures.note(score.description), *table)
