"""The lesson's settings as one table, which drives the row, the model's menu and the line under them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

from cbow_core.base import limits
from cbow_core.base.messages import Message, excerpt, msg
from cbow_core.lesson import Lesson, editing
from cbow_core.lesson.methods import METHOD_NAMES, Method
from cbow_core.models.word2vec.conventions import CONVENTIONS

TOKENIZERS = {"words": msg("Words, in lower case"), "spaces": msg("Split at spaces only")}
_NAMING_KEYS = ("architecture", "objective")
_ALL_METHODS = tuple(METHOD_NAMES)
_WITH_WINDOW: tuple[Method, ...] = ("word2vec", "counts")
_WITH_WEIGHTS: tuple[Method, ...] = ("word2vec", "attention")


@dataclass(frozen=True)
class Setting:
    label: Message
    # In the row, or in one section of the model's menu.
    place: Literal["row", "model", "text", "update", "weights"]
    choices: Mapping[str, Message] = field(default_factory=dict)
    # Of a whole number.
    bounds: tuple[int, int] | None = None
    help: Message | None = None
    methods: tuple[Method, ...] = ("word2vec",)
    applies: Callable[[Lesson], bool] = lambda lesson: True
    # Where the default is not the one that the Lesson declares.
    default: Callable[[Lesson], Any] | None = None

    def is_used_by(self, lesson: Lesson) -> bool:
        return lesson.method in self.methods and self.applies(lesson)


@cache
def _usual_combine(architecture: str) -> str:
    return Lesson(text="a b", architecture=architecture).combine


def _convention(key: str, label: Message, place: Any = "model", **rest: Any) -> Setting:
    return Setting(label, place, {value: each.name for value, each in CONVENTIONS[key].items()}, **rest)


SETTINGS = {
    "text": Setting(msg("Text"), "row", methods=_ALL_METHODS),
    "window": Setting(
        msg("Window"),
        "row",
        bounds=(1, limits.WINDOW),
        methods=_WITH_WINDOW,
        help=msg("How many words on each side of the target are its context."),
    ),
    "dim": Setting(
        msg("Dimension"),
        "row",
        bounds=(1, limits.DIMENSION),
        methods=_ALL_METHODS,
        help=msg("How many numbers each word's vector has."),
    ),
    "learning_rate": Setting(
        msg("Learning rate"), "update", help=msg("η: how far each update moves the weights.")
    ),
    "architecture": _convention("architecture", msg("Architecture")),
    "objective": _convention("objective", msg("Objective")),
    "edges": Setting(
        msg("Rule for first and last words"),
        "text",
        {
            "shorten": msg("Shorten the window"),
            "skip": msg("Use only full windows"),
            "wrap": msg("Wrap around"),
        },
    ),
    "boundaries": _convention("boundaries", msg("Sentence boundaries"), "text", methods=_WITH_WINDOW),
    "tokenizer": Setting(msg("Tokenizer"), "text", TOKENIZERS, methods=_ALL_METHODS),
    "init": Setting(
        msg("Random weights"),
        "weights",
        {
            "tidy": msg("With one decimal"),
            "small": msg("Small (normal × 0.01)"),
            "uniform": msg("Uniform (0 to 1)"),
            "word2vec": msg("As in word2vec (±0.5/d, W_out zero)"),
        },
        methods=_WITH_WEIGHTS,
    ),
    "seed": Setting(
        msg("Seed"),
        "weights",
        bounds=(0, limits.SEED),
        methods=_WITH_WEIGHTS,
        help=msg("Changing either of these replaces all the weights."),
    ),
    "vocabulary": Setting(
        msg("Vocabulary"),
        "text",
        help=msg("Type the words in the order of the rows. You can add other words."),
        methods=_ALL_METHODS,
        applies=lambda lesson: not lesson.examples,
        default=lambda lesson: tuple(lesson.reading.counts),
    ),
    "examples": Setting(msg("Listed examples"), "text", applies=lambda lesson: bool(lesson.text)),
    "combine": _convention(
        "combine",
        msg("Mean or sum"),
        default=lambda lesson: _usual_combine(lesson.architecture),
    ),
    "context_gradient": _convention("context_gradient", msg("Gradient of a context row"), "update"),
    "biases": _convention("biases", msg("Biases")),
    "activation": _convention("activation", msg("Activation")),
    "optimizer": _convention("optimizer", msg("Optimizer"), "update"),
    "batch": Setting(
        msg("Examples in one update"),
        "update",
        bounds=(1, limits.EXAMPLES),
        help=msg("The update uses the mean of their gradients."),
    ),
    "negative": Setting(
        msg("Negatives for each predicted word"),
        "model",
        bounds=(0, limits.NEGATIVE),
        applies=lambda lesson: lesson.objective == "negative_sampling",
    ),
    "score_loss": _convention(
        "score_loss",
        msg("Loss of an example"),
        applies=lambda lesson: lesson.objective == "negative_sampling",
    ),
    "never_drawn": _convention(
        "never_drawn",
        msg("Never drawn as negatives"),
        applies=lambda lesson: (lesson.architecture, lesson.objective) == ("skipgram", "negative_sampling"),
    ),
    "codes": Setting(
        msg("Codes"),
        "model",
        help=msg("Type your own tree as word=010. Leave this empty for the Huffman tree."),
        applies=lambda lesson: lesson.objective == "hierarchical_softmax",
    ),
}


def at(place: str, lesson: Lesson) -> dict[str, Setting]:
    return {key: each for key, each in SETTINGS.items() if each.place == place and each.is_used_by(lesson)}


def default_of(lesson: Lesson, key: str) -> Any:
    default = SETTINGS[key].default
    return default(lesson) if default else Lesson.model_fields[key].default


def unusual(lesson: Lesson) -> list[str]:
    """The settings that are not at their defaults, and that a page does not show in any case."""
    shown = (*at("row", lesson), *_NAMING_KEYS, "learning_rate")
    keys = (key for key, each in SETTINGS.items() if key not in shown and each.is_used_by(lesson))
    return [key for key in keys if getattr(lesson, key) != default_of(lesson, key)]


def model_name(lesson: Lesson) -> list[Message | str]:
    """What the button of the model's menu says."""
    if lesson.method != "word2vec":
        return [METHOD_NAMES[lesson.method]]
    return [value_name(key, getattr(lesson, key)) for key in _NAMING_KEYS]


def value_name(key: str, value: Any) -> Message | str:
    if SETTINGS[key].choices:
        return SETTINGS[key].choices[value]
    if value is None:
        return msg("none")
    if key == "batch" and value == limits.EXAMPLES:
        return msg("the whole text")
    if key == "examples":
        return str(len(value))
    if isinstance(value, dict):
        value = tuple(f"{word}={code}" for word, code in value.items())
    if isinstance(value, tuple):
        return excerpt(" ".join(value), 24)
    return f"{value:.12g}" if isinstance(value, float) else excerpt(value, 24)


def described(key: str, value: Any) -> Message:
    return msg("{setting}: {value}", setting=SETTINGS[key].label, value=value_name(key, value))


def vocabulary_order(lesson: Lesson) -> editing.Order | None:
    """The named order that the vocabulary is in, if any."""
    orders = (
        order for order in editing.ORDERS if editing.ordered_vocabulary(lesson, order) == lesson.vocabulary
    )
    return next(orders, None)
