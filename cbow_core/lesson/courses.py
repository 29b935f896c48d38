"""How some well-known courses write word2vec. docs/courses.md says what each was checked against."""

from collections.abc import Mapping
from typing import NamedTuple

from cbow_core.base.messages import Message, msg
from cbow_core.lesson.lesson import Lesson

# Every course settles all of these, so that none leaves anything behind for the next.
_PLAIN_MODEL = {
    "architecture": "cbow",
    "objective": "softmax",
    "combine": "mean",
    "biases": "none",
    "activation": "none",
}
_PLAIN = _PLAIN_MODEL | {
    "context_gradient": "exact",
    "boundaries": "sentence",
    "edges": "shorten",
    "optimizer": "sgd",
    "score_loss": "sum",
    "never_drawn": "answers",
}
_SKIPGRAM = _PLAIN | {"architecture": "skipgram", "combine": "sum"}
_ONE_STREAM = {"boundaries": "none", "edges": "skip"}

_SAME_IN_ANY_MODEL = ("w_in", "w_out", "grad_w_in", "grad_w_out", "rate")


class Course(NamedTuple):
    title: Message
    credit: str
    # What a student who compares the two notations would trip over.
    note: Message
    keys: Mapping[str, str]
    # The parameters that the course writes as the transposes of ours.
    transposed: tuple[str, ...]
    # By our name for the quantity. Plain text, but for `_{…}`, which marks a subscript.
    symbols: Mapping[str, str]

    def departures(self, lesson: Lesson) -> list[str]:
        """The keys that the lesson does not have as the course does."""
        return [key for key, value in self.keys.items() if getattr(lesson, key) != value]

    def symbols_for(self, lesson: Lesson) -> Mapping[str, str]:
        """The symbols that still hold: h is CS224n's centre vector only while the model is skip-gram."""
        if _PLAIN_MODEL.keys().isdisjoint(self.departures(lesson)):
            return self.symbols
        return {name: symbol for name, symbol in self.symbols.items() if name in _SAME_IN_ANY_MODEL}


_CS224N_ASSIGNMENT = "Stanford CS224n, assignment 2: word2vec"
_CS224N_ASSIGNMENT_NOTE = msg(
    "Its u is a column of U, not a score. Its J and y are for one outside word; here they are summed over "
    "the window. Its code keeps both matrices with a row for each word."
)
_CS224N_ASSIGNMENT_SYMBOLS = {
    "w_in": "V",
    "w_out": "U",
    "h": "v_{c}",
    "u": "u_{w}ᵀv_{c}",
    "loss": "J_{skip-gram}",
    "grad_h": "∂J/∂v_{c}",
    "grad_w_in": "∂J/∂V",
    "grad_w_out": "∂J/∂U",
}

COURSES = {
    "deeplearning-ai": Course(
        title=msg("DeepLearning.AI"),
        credit="DeepLearning.AI, Natural Language Processing Specialization, course 2, week 4",
        note=msg(
            "Its C is our window, and its x is our x divided by the number of context words. Its lecture "
            "notebook applies ReLU to the gradient, so its gradients of W₁ and b₁ are not the true ones "
            "shown here."
        ),
        keys=_PLAIN | _ONE_STREAM | {"biases": "both", "activation": "relu"},
        transposed=("w_in", "w_out"),
        symbols={
            "w_in": "W_{1}",
            "w_out": "W_{2}",
            "b_hidden": "b_{1}",
            "b_out": "b_{2}",
            "z": "z_{1}",
            "h": "h",
            "u": "z_{2}",
            "p": "ŷ",
            "y": "y",
            "loss": "J",
            "error": "ŷ − y",
            "grad_w_in": "∂J/∂W_{1}",
            "grad_w_out": "∂J/∂W_{2}",
            "grad_b_hidden": "∂J/∂b_{1}",
            "grad_b_out": "∂J/∂b_{2}",
            "rate": "α",
        },
    ),
    "cs224n-notes": Course(
        title=msg("CS224n notes: CBOW"),
        credit="Stanford CS224n, lecture notes on word vectors",
        note=msg("Its u is a row of U, not a score. Its scores are z."),
        keys=_PLAIN,
        transposed=("w_in", "w_out"),
        symbols={"w_in": "V", "w_out": "U", "h": "v̂", "u": "z", "p": "ŷ", "y": "y", "loss": "J"},
    ),
    "cs224n-softmax": Course(
        title=msg("CS224n assignment: softmax"),
        credit=_CS224N_ASSIGNMENT,
        note=_CS224N_ASSIGNMENT_NOTE,
        keys=_SKIPGRAM,
        transposed=("w_in",),
        symbols=_CS224N_ASSIGNMENT_SYMBOLS | {"p": "ŷ"},
    ),
    "cs224n-negative-sampling": Course(
        title=msg("CS224n assignment: negative sampling"),
        credit=_CS224N_ASSIGNMENT,
        note=_CS224N_ASSIGNMENT_NOTE,
        keys=_SKIPGRAM | {"objective": "negative_sampling"},
        transposed=("w_in",),
        symbols=_CS224N_ASSIGNMENT_SYMBOLS | {"p": "σ(u_{w}ᵀv_{c})"},
    ),
    "d2l": Course(
        title=msg("Dive into Deep Learning"),
        credit="Zhang, Lipton, Li and Smola, Dive into Deep Learning, Pretraining word2vec",
        note=msg(
            "Its u is a context word's vector, not a score, and its m is our window. Its code takes the mean "
            "over the scores, as here, but its formulas add them up."
        ),
        keys=_SKIPGRAM | {"objective": "negative_sampling", "score_loss": "mean", "optimizer": "adam"},
        transposed=("w_out",),
        symbols={
            "w_in": "v_{i}",
            "w_out": "u_{i}",
            "noise": "P(w)",
            "h": "v_{c}",
            "u": "u_{o}ᵀv_{c}",
            "p": "P(D = 1 | w_{c}, w_{o})",
        },
    ),
    "jurafsky-martin": Course(
        title=msg("Jurafsky and Martin"),
        credit="Jurafsky and Martin, Speech and Language Processing, 3rd edition draft",
        note=msg(
            "Its C is a matrix, not a count. It updates after each pair of target and context word; here "
            "the window's pairs are summed. For the book's step, keep one context word."
        ),
        keys=_SKIPGRAM | {"objective": "negative_sampling", "never_drawn": "answers_and_target"},
        transposed=("w_out",),
        symbols={
            "w_in": "W",
            "w_out": "C",
            "noise": "P_{α}",
            "h": "w",
            "u": "c · w",
            "p": "P(+ | w, c)",
            "loss": "L",
            "grad_h": "∂L/∂w",
            "grad_w_out": "∂L/∂c",
            "rate": "η",
        },
    ),
    "pytorch": Course(
        title=msg("PyTorch tutorial"),
        credit="Robert Guthrie, Word Embeddings: Encoding Lexical Semantics, in the PyTorch tutorials",
        note=msg(
            "Its C is the context words, not their number. Its exercise has a window of 2 and cuts the "
            "text at spaces, keeping capitals and punctuation: set both to get its examples."
        ),
        keys=_PLAIN | _ONE_STREAM | {"combine": "sum", "biases": "output"},
        transposed=("w_out",),
        symbols={
            "w_in": "q",
            "w_out": "A",
            "b_out": "b",
            "context_rows": "q_{w}",
            "h": "Σ q_{w}",
            "u": "A(Σ q_{w}) + b",
            "loss": "−log p(w_{i} | C)",
        },
    ),
    "rong": Course(
        title=msg("Rong's paper"),
        credit="Xin Rong, word2vec Parameter Learning Explained",
        note=msg("Its y is the prediction, and t the right answer. Its W′ is W_out, not an updated matrix."),
        keys=_PLAIN,
        transposed=(),
        symbols={
            "w_in": "W",
            "w_out": "W′",
            "context_rows": "v_{w}",
            "h": "h",
            "u": "u",
            "p": "y",
            "y": "t",
            "loss": "E",
            "error": "e",
            "grad_h": "EH",
            "grad_w_in": "∂E/∂W",
            "grad_w_out": "∂E/∂W′",
            "rate": "η",
        },
    ),
}
