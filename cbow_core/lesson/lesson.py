"""The Lesson: one immutable, validated value that holds all that a step depends on."""

import json
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar
from unicodedata import category

import numpy as np
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
)

from cbow_core.base import files, limits, schema
from cbow_core.base.messages import InputError, Message, excerpt, msg
from cbow_core.base.numerals import Array
from cbow_core.io import decode
from cbow_core.lesson.examples import Architecture, Example, Reading, Word, Words, read_text
from cbow_core.lesson.huffman import check_codes, huffman_codes, inner_nodes
from cbow_core.lesson.methods import (
    OWN_KEYS,
    PROJECTIONS,
    Method,
    check_counts,
    check_projections,
    with_start_projections,
)
from cbow_core.lesson.parameters import (
    ADAM_STATE,
    BIASES,
    MOMENTS,
    PARAMETERS,
    Biases,
    Parameter,
    Side,
    adam_state_for,
    as_tuples,
    biases_for,
    check_shape,
    parameters_with,
)
from cbow_core.lesson.start import Init, start_values
from cbow_core.lesson.text import (
    TWICE_DOTTED_I,
    Boundaries,
    Edges,
    Sentences,
    Tokenizer,
    lower_case,
    nfc,
    split_sentences,
)

FORMAT_VERSION = 1

Objective = Literal["softmax", "negative_sampling", "hierarchical_softmax"]
Combine = Literal["mean", "sum"]
ContextGradient = Literal["exact", "whole"]
Activation = Literal["none", "relu"]
Optimizer = Literal["sgd", "adam"]
ScoreLoss = Literal["sum", "mean"]
NeverDrawn = Literal["answers", "answers_and_target"]
CourseName = Literal[
    "deeplearning-ai",
    "cs224n-notes",
    "cs224n-softmax",
    "cs224n-negative-sampling",
    "d2l",
    "jurafsky-martin",
    "pytorch",
    "rong",
]

TITLE_CHARACTERS = 100
MOST_EPOCHS = 100_000
# A file's name may have 255 bytes, and a letter may take four.
_TITLE_IN_FILE_NAME = 50
# The keys that change no number of a step: the lesson's name, its symbols, and how Training runs it.
EXTRA_KEYS = ("title", "course", "epochs", "decay", "shuffle")

_AnyCase = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
_FromArray = BeforeValidator(lambda value: np.asarray(value).tolist() if hasattr(value, "shape") else value)
_Title = Annotated[str, Field(min_length=0), AfterValidator(nfc)]
_Number = Annotated[float, Field(strict=True, allow_inf_nan=False)]
_Weight = Annotated[_Number, Field(ge=-limits.WEIGHT, le=limits.WEIGHT)]
# Far above any gradient that weights within their limit can give, and its square.
_Mean = Annotated[_Number, Field(ge=-1e15, le=1e15)]
_Square = Annotated[_Number, Field(ge=0, le=1e30)]
_Cell = TypeVar("_Cell")
_Row = Annotated[tuple[_Cell, ...], Field(max_length=limits.VOCABULARY, fail_fast=True)]
_Vector = Annotated[_Row[_Cell], _FromArray]
_Matrix = _Vector[_Row[_Cell]]
_CountRow = Annotated[tuple[_Number, ...], Field(max_length=limits.COUNTED_WORDS, fail_fast=True)]
_Counts = Annotated[
    tuple[_CountRow, ...], Field(min_length=1, max_length=limits.COUNTED_WORDS, fail_fast=True), _FromArray
]
_Projection = Annotated[
    tuple[_Row[_Weight], ...], Field(min_length=1, max_length=limits.DIMENSION, fail_fast=True), _FromArray
]


def _optional(default: Any, **constraints: Any) -> Any:
    """A key that is saved only where it differs from its default.

    A worksheet's number holds a digest of the saved keys, so every new key must be declared with this.
    """
    return Field(default, exclude_if=lambda value: value == default, **constraints)


class Lesson(BaseModel):
    """A text, its settings, the weights and the example in view; see docs/lesson-file.md.

    >>> Lesson(text="I love learning").vocabulary
    ('i', 'love', 'learning')

    What is left out is filled in, so `vocabulary`, `dim`, `w_in` and `w_out` are always there.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    version: int = FORMAT_VERSION
    title: _Title | None = _optional(None)
    course: Annotated[CourseName | None, _AnyCase] = _optional(None)
    method: Annotated[Method, _AnyCase] = _optional("word2vec")
    # Any constraint makes pydantic refuse a lone surrogate, which no file could hold.
    text: Annotated[str, Field(min_length=0)] = ""
    tokenizer: Annotated[Tokenizer, _AnyCase] = "words"
    vocabulary: Words = Field((), max_length=limits.VOCABULARY)
    window: int = Field(1, ge=1, le=limits.WINDOW)
    edges: Annotated[Edges, _AnyCase] = "shorten"
    boundaries: Annotated[Boundaries, _AnyCase] = _optional("sentence")
    examples: Annotated[tuple[Example, ...], Field(fail_fast=True)] | None = Field(
        None, min_length=1, max_length=limits.EXAMPLES
    )
    position: int = Field(0, ge=0)
    what_if: Example | None = None
    dim: int = Field(2, ge=1, le=limits.DIMENSION)
    init: Annotated[Init, _AnyCase] = "tidy"
    seed: int = Field(0, ge=0, le=limits.SEED)
    learning_rate: _Number = Field(0.1, ge=0, le=limits.LEARNING_RATE)
    batch: int = _optional(1, ge=1, le=limits.EXAMPLES)
    epochs: int | None = _optional(None, ge=1, le=MOST_EPOCHS)
    decay: bool | None = _optional(None)
    shuffle: bool | None = _optional(None)
    architecture: Annotated[Architecture, _AnyCase] = "cbow"
    objective: Annotated[Objective, _AnyCase] = "softmax"
    combine: Annotated[Combine, _AnyCase] = "mean"
    context_gradient: Annotated[ContextGradient, _AnyCase] = "exact"
    biases: Annotated[Biases, _AnyCase] = _optional("none")
    activation: Annotated[Activation, _AnyCase] = _optional("none")
    optimizer: Annotated[Optimizer, _AnyCase] = _optional("sgd")
    score_loss: Annotated[ScoreLoss, _AnyCase] = _optional("sum")
    never_drawn: Annotated[NeverDrawn, _AnyCase] = _optional("answers")
    negative: int = Field(2, ge=0, le=limits.NEGATIVE)
    draw: int = Field(0, ge=0, le=limits.SEED)
    codes: dict[Word, str] | None = Field(None, max_length=limits.VOCABULARY)
    w_in: _Matrix[_Weight] = ()
    w_out: _Matrix[_Weight] = ()
    b_hidden: _Vector[_Weight] | None = None
    b_out: _Vector[_Weight] | None = None
    # Adam's state. A moment that is 0 everywhere is None.
    adam_steps: Annotated[int, _FromArray] = _optional(0, ge=0, le=limits.SEED)
    m_w_in: _Matrix[_Mean] | None = _optional(None)
    v_w_in: _Matrix[_Square] | None = _optional(None)
    m_w_out: _Matrix[_Mean] | None = _optional(None)
    v_w_out: _Matrix[_Square] | None = _optional(None)
    m_b_hidden: _Vector[_Mean] | None = _optional(None)
    v_b_hidden: _Vector[_Square] | None = _optional(None)
    m_b_out: _Vector[_Mean] | None = _optional(None)
    v_b_out: _Vector[_Square] | None = _optional(None)
    # Counting: a table that takes the place of the text's. Its rows are the vocabulary unless they are named.
    rows: Words | None = _optional(None, min_length=1, max_length=limits.COUNTED_WORDS)
    columns: Words | None = _optional(None, min_length=1, max_length=limits.COUNTED_WORDS)
    counts: _Counts | None = _optional(None)
    # Attention.
    sentence: int = _optional(0, ge=0)
    causal: bool = _optional(False)
    w_query: _Projection | None = _optional(None)
    w_key: _Projection | None = _optional(None)
    w_value: _Projection | None = _optional(None)

    def __init__(self, /, **keys: Any) -> None:
        keys = {key: value for key, value in keys.items() if value is not None or key not in KEYS}
        check_version(keys.get("version", FORMAT_VERSION))
        try:
            super().__init__(**keys)
        except ValidationError as error:
            raise schema.explain(error, KEYS, Example.model_fields) from None
        self._settle_title()
        self._check_text()
        self._fill("combine", "mean" if self.architecture == "cbow" else "sum")
        self._settle_vocabulary()
        self._check_examples()
        self._settle_biases()
        self._settle_weights()
        self._settle_moments()
        self._check_counts()
        self._settle_attention()

    @classmethod
    def load(cls, path: str | Path, encoding: str = "utf-8") -> Self:
        """Open a lesson file."""
        return cls.from_json(decode(files.read_bytes(path, limits.JSON_BYTES), encoding))

    @classmethod
    def from_json(cls, text: str) -> Self:
        keys = files.parse_json(text)
        if "quantities" in keys:
            raise InputError(msg("This file holds the results of a step, and is not a lesson."))
        if "lessons" in keys:
            raise InputError(
                msg("This file holds several lessons. Open it in the app, and save the one you need.")
            )
        # In Python, None asks for the default. In a file, null is more often a number that was lost.
        for key, field in cls.model_fields.items():
            if key in keys and keys[key] is None and field.default is not None:
                raise InputError(msg("{key} is null. Give it a value, or leave it out.", key=key))
        return cls(**keys)

    def to_json(self) -> str:
        """The lesson file, with a line for each key and for each row of a matrix."""

        def written(key: str, value: Any) -> str:
            if isinstance(value, tuple) and isinstance(value[0], tuple | dict):
                return "[\n    " + ",\n    ".join(written("", row) for row in value) + "\n  ]"
            return json.dumps(value, ensure_ascii=False)

        keys = self.model_dump(exclude_none=True)
        lines = (f'  "{key}": {written(key, value)}' for key, value in keys.items())
        return files.openable_json("{\n" + ",\n".join(lines) + "\n}\n")

    def replace(self, **keys: Any) -> Self:
        """A validated copy with other values. `editing.change` also refits what depends on them."""
        own = {key: getattr(self, key) for key in KEYS}
        # `biases` and the vectors say the same thing, so whichever is given leads.
        if "biases" in keys:
            choice = str(keys["biases"]).strip().lower()
            wanted = next((names for each, names in BIASES.items() if each == choice), ())
            dropped = [PARAMETERS[name] for name in BIASES["both"] if name not in wanted]
            own |= {each.name: None for each in (*dropped, *adam_state_for(dropped)) if each.axes}
        else:
            own["biases"] = biases_for(
                {*BIASES[self.biases], *(key for key in keys if keys[key] is not None)}
            )
        if str(keys.get("optimizer", self.optimizer)).strip().lower() != "adam":
            own |= dict.fromkeys(ADAM_STATE)
        return type(self)(**own | keys)

    def without_extras(self) -> Self:
        """The lesson without its title, course and training settings, to tell whether two give one step."""
        return self.model_copy(update=dict.fromkeys(EXTRA_KEYS))

    def with_method(self, method: Method) -> Self:
        """The same lesson for another method. It keeps the keys of all three."""
        if method == self.method:
            return self
        copy = self.model_copy(update={"method": method})
        copy._settle_attention()
        return copy

    def without_other_methods(self) -> Self:
        others = (key for method, keys in OWN_KEYS.items() if method != self.method for key in keys)
        return self.model_copy(update={key: type(self).model_fields[key].default for key in others})

    def file_name(self, name: str) -> str:
        """The name for a download, which starts with the title if there is one.

        >>> Lesson(text="a b", title="Week 3: CBOW").file_name("step.html")
        'Week-3-CBOW-step.html'
        """
        words = "".join(each if category(each)[0] in "LMN" else " " for each in self.title or "").split()
        return "-".join([*" ".join(words)[:_TITLE_IN_FILE_NAME].split(), name])

    @property
    def reading(self) -> Reading:
        return read_text(
            self.text, self.tokenizer, self.window, self.edges, self.boundaries, self._lower_case()
        )

    @property
    def sentences(self) -> Sentences:
        """The text's sentences, even where `boundaries` lets a window run on from one to the next."""
        return split_sentences(self.text, self.tokenizer, self._lower_case())

    @property
    def count_labels(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The words along the rows and the columns of the table of counts."""
        rows = self.rows or self.vocabulary
        return rows, self.columns or rows

    @property
    def given_projections(self) -> dict[str, tuple[tuple[float, ...], ...]]:
        return {name: matrix for name in PROJECTIONS if (matrix := getattr(self, name))}

    @property
    def projections(self) -> dict[str, Array]:
        """Attention's three matrices, with start values for those that the lesson does not give."""
        return with_start_projections(self.given_projections, self.seed, self.dim)

    def _lower_case(self) -> Callable[[str], str]:
        """The first release left a second dot on İ. A lesson whose words or rows were counted so keeps it."""
        if self.text.isascii() or TWICE_DOTTED_I not in self.text.lower():
            return lower_case
        if self.vocabulary:
            is_older = any(TWICE_DOTTED_I in word.lower() for word in self.vocabulary)
        else:
            now, then = (
                len({word for words in split_sentences(self.text, self.tokenizer, lower) for word in words})
                for lower in (lower_case, str.lower)
            )
            is_older = now != then == len(self.w_in or (self.w_out or [()])[0])
        return str.lower if is_older else lower_case

    @property
    def all_examples(self) -> tuple[Example, ...]:
        """The examples that training runs through: those given, else the text's."""
        return self.examples or self.reading.examples

    @property
    def example(self) -> Example:
        """The example in view."""
        return self.what_if or self.require_examples()[self.position]

    @property
    def has_example(self) -> bool:
        return bool(self.what_if or self.all_examples)

    def require_examples(self) -> tuple[Example, ...]:
        if not self.all_examples:
            raise InputError(self._why_no_example())
        return self.all_examples

    @cached_property
    def frequencies(self) -> tuple[int, ...]:
        """How often each word of the vocabulary occurs: in the text, else in the examples."""
        counts = self.reading.counts or Counter(
            word for example in self.all_examples for word in (*example.context, example.target)
        )
        return tuple(counts.get(word, 0) for word in self.vocabulary)

    @cached_property
    def word_codes(self) -> tuple[str, ...]:
        """Each word's path in the tree of hierarchical softmax."""
        if self.codes:
            return tuple(self.codes[word] for word in self.vocabulary)
        return tuple(huffman_codes(self.frequencies))

    @cached_property
    def outputs(self) -> tuple[str, ...]:
        """What owns each column of W_out: a word, or an inner node of the tree."""
        if self.objective == "hierarchical_softmax":
            return tuple(f"node {prefix}" for prefix in inner_nodes(self.word_codes))
        return self.vocabulary

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        """The matrices and vectors that this lesson's model learns."""
        return parameters_with(self.biases)

    @property
    def weights(self) -> dict[str, Array]:
        """A copy of each parameter's numbers, by its name."""
        return {each.name: np.array(getattr(self, each.name)) for each in self.parameters}

    @property
    def state_parts(self) -> tuple[Parameter, ...]:
        """All that an update changes: the parameters, and what the optimizer keeps."""
        return self.parameters + (adam_state_for(self.parameters) if self.optimizer == "adam" else ())

    @property
    def state(self) -> dict[str, Array]:
        """A copy of the numbers of each of those, by its name."""
        state = self.weights
        for each in (each for each in self.state_parts if each.name not in state):
            values = getattr(self, each.name)
            state[each.name] = np.zeros(self._shape(each)) if values is None else np.array(values)
        return state

    def _shape(self, parameter: Parameter) -> list[int]:
        return [len(self.owners(axis)) for axis in parameter.axes]

    def owners(self, axis: Side) -> tuple[str, ...]:
        """What each place along a parameter's axis belongs to, wherever a change may move it."""
        if axis == "dim":
            return tuple(map(str, range(self.dim)))
        return self.vocabulary if axis == "word" else self.outputs

    def batch_around(self, position: int) -> range:
        """The positions of the examples that share an update with this one."""
        first = position - position % self.batch
        return range(first, min(first + self.batch, max(len(self.all_examples), 1)))

    def _fill(self, key: str, value: object) -> None:
        if key not in self.model_fields_set:
            self.__dict__[key] = value

    def _settle_title(self) -> None:
        title = " ".join((self.title or "").split())
        if len(title) > TITLE_CHARACTERS:
            raise InputError(
                msg(
                    "The title has {count:,} characters; the limit is {limit}. Shorten it.",
                    count=len(title),
                    limit=TITLE_CHARACTERS,
                )
            )
        self.__dict__["title"] = title or None

    def _check_text(self) -> None:
        if len(self.text) > limits.TEXT_CHARACTERS:
            raise InputError(
                msg(
                    "The text has {count:,} characters; the limit is {limit:,}. "
                    "Shorten it, or use the Real text page.",
                    count=len(self.text),
                    limit=limits.TEXT_CHARACTERS,
                )
            )
        words = sum(self.reading.counts.values())
        if self.counts:
            return
        if words == 0 and not self.examples:
            raise InputError(msg("The text has no words. Type a sentence of at least two words."))
        if words == 1 and not (self.examples or self.what_if):
            raise InputError(
                msg("The text has only one word, so that word has no neighbour. Type at least two.")
            )

    def _given_examples(self) -> list[tuple[str, Example]]:
        given = [(f"examples[{index}]", example) for index, example in enumerate(self.examples or ())]
        return given + ([("what_if", self.what_if)] if self.what_if else [])

    def _settle_vocabulary(self) -> None:
        used = dict.fromkeys(self.reading.counts, "text")
        for key, example in self._given_examples():
            middle = len(example.context) // 2
            for word in (*example.context[:middle], example.target, *example.context[middle:]):
                used.setdefault(word, key)
        self._fill("vocabulary", tuple(used) or tuple(dict.fromkeys(self.rows or ())))
        if not (self.vocabulary or used):
            raise InputError(msg("counts needs a word for each of its rows. List them in vocabulary."))
        if len(self.vocabulary) > limits.VOCABULARY:
            raise InputError(
                msg(
                    "The vocabulary would have {count:,} words; the limit is {limit:,}. "
                    "Shorten the text, or use the Real text page.",
                    count=len(self.vocabulary),
                    limit=limits.VOCABULARY,
                )
            )
        if self.tokenizer == "words":
            # A vocabulary typed as "I", "love" means the text's "i", "love".
            lacking = self.reading.counts.keys() - self.vocabulary
            self.__dict__["vocabulary"] = tuple(
                word.lower() if word.lower() in lacking and word not in used else word
                for word in self.vocabulary
            )
        listed = Counter(self.vocabulary)
        for word in (word for word, times in listed.items() if times > 1):
            raise InputError(msg("vocabulary lists “{word}” twice. Keep one.", word=excerpt(word)))
        for word in (word for word in used if word not in listed):
            raise InputError(
                msg("vocabulary lacks “{word}”, used in {key}. Add it.", word=excerpt(word), key=used[word])
            )

    def _check_examples(self) -> None:
        if self.position >= max(len(self.all_examples), 1):
            raise InputError(
                msg(
                    "position is {position}, but counts from 0 and the number of examples is {count}.",
                    position=excerpt(self.position),
                    count=len(self.all_examples),
                )
            )
        known = set(self.vocabulary)
        for key, example in self._given_examples():
            for word in example.negatives or ():
                if word not in known:
                    problem = msg("it is not in the vocabulary")
                elif word in example.never_negative(self.architecture):
                    problem = msg("it is a word to be predicted")
                else:
                    continue
                raise InputError(
                    msg(
                        "“{word}” cannot be among the negatives of {key}: {problem}. Choose another word.",
                        word=excerpt(word),
                        key=key,
                        problem=problem,
                    )
                )
        if self.objective == "hierarchical_softmax" and len(self.vocabulary) < 2:
            raise InputError(msg("Hierarchical softmax needs two different words to make a tree. Add one."))
        if self.codes is not None:
            check_codes(self.codes, self.vocabulary)

    def _settle_biases(self) -> None:
        implied = biases_for(self.model_fields_set)
        self._fill("biases", implied)
        for name in (name for name in BIASES[implied] if name not in BIASES[self.biases]):
            raise InputError(
                msg(
                    "{name} is given, but biases is “{biases}”. Remove one of the two keys.",
                    name=name,
                    biases=self.biases,
                )
            )

    def _settle_weights(self) -> None:
        dims = (
            len(values[0] if parameter.axes.index("dim") else values)
            for parameter in PARAMETERS.values()
            if "dim" in parameter.axes and (values := getattr(self, parameter.name))
        )
        self._fill("dim", next(chain(dims, map(len, self.given_projections.values())), 0) or 2)
        if self.dim > limits.DIMENSION:
            raise InputError(
                msg(
                    "The matrices have dimension {dim}; the limit is {limit}.",
                    dim=self.dim,
                    limit=limits.DIMENSION,
                )
            )
        for parameter in self.parameters:
            if parameter.name not in self.model_fields_set:
                owners = {axis: self.owners(axis) for axis in parameter.axes}
                self._fill(parameter.name, as_tuples(start_values(self.init, self.seed, parameter, owners)))
            self._check_shape(parameter)

    def _check_shape(self, parameter: Parameter) -> None:
        check_shape(parameter.name, getattr(self, parameter.name), self._shape(parameter), parameter.layout)

    def _settle_moments(self) -> None:
        for name in (name for name in ADAM_STATE if getattr(self, name) not in (None, 0)):
            if self.optimizer != "adam":
                raise InputError(
                    msg("{name} belongs to Adam. Set optimizer to “adam”, or remove the key.", name=name)
                )
            if ADAM_STATE[name] not in self.state_parts:
                raise InputError(
                    msg("{name} belongs to a bias that this lesson lacks. Remove it.", name=name)
                )
            if moment := MOMENTS.get(name):
                self._check_shape(moment)
                if not np.any(getattr(self, name)):
                    self.__dict__[name] = None

    def _check_counts(self) -> None:
        if self.counts:
            check_counts(self.counts, *self.count_labels)
        elif self.rows or self.columns:
            raise InputError(msg("rows and columns are the labels of a table. Add the table, as counts."))

    def _settle_attention(self) -> None:
        if self.sentence and self.sentence >= len(self.sentences):
            raise InputError(
                msg(
                    "sentence is {sentence}, but counts from 0 and the number of sentences is {count}.",
                    sentence=excerpt(self.sentence),
                    count=len(self.sentences),
                )
            )
        check_projections(self.given_projections, self.dim)
        if self.method == "attention" and len(self.given_projections) < len(PROJECTIONS):
            self.__dict__.update({name: as_tuples(values) for name, values in self.projections.items()})

    def _why_no_example(self) -> Message:
        if not self.reading.sentences:
            return msg(
                "This lesson has a table of counts, but no text for word2vec. Type a sentence, or go to the "
                "Counting page (method: counts). The table stays as it is."
            )
        longest = max(map(len, self.reading.sentences))
        if longest == 1:
            return msg(
                "There is no example: each sentence has one word, and no window crosses a "
                "sentence's end. Put two words in one sentence."
            )
        return msg(
            "There is no example: window {window} with edges set to “skip” needs a sentence of {needed} "
            "words, and the longest has {longest}. Type a longer sentence, or choose “Shorten the window”"
            " under Model (edges: shorten).",
            window=self.window,
            needed=2 * self.window + 1,
            longest=longest,
        )


KEYS = tuple(Lesson.model_fields)


def check_version(version: object) -> None:
    if version not in (FORMAT_VERSION, str(FORMAT_VERSION)):
        raise InputError(
            msg(
                "The lesson has version {version}, and this CBOW Lab reads version {known}. "
                "Install a newer CBOW Lab.",
                version=excerpt(version),
                known=FORMAT_VERSION,
            )
        )
