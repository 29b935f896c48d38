"""Each quantity's symbol, caption and TeX, by its name."""

from collections.abc import Iterator

from cbow_core.base import limits
from cbow_core.base.messages import msg
from cbow_core.calc.naming import Editable, Naming
from cbow_core.lesson.parameters import PARAMETERS, Parameter
from cbow_core.models.word2vec.text import adam


def _gradient(of: str, symbol: str, tex: str) -> Naming:
    notation = rf"\frac{{\partial L}}{{\partial {tex}}}"
    return Naming(f"∂L/∂{symbol}", msg("gradient"), notation, "main", with_respect_to=of)


def _in_a_batch(name: str, own: Naming) -> Iterator[tuple[str, Naming]]:
    yield (
        f"rest_{name}",
        Naming(f"rest({own.symbol})", msg("sum over the other examples"), rank="needed", gathers=name),
    )
    yield f"sum_{name}", Naming(f"sum({own.symbol})", msg("sum over the batch"))
    notation = rf"\text{{mean}}\left({own.notation}\right)"
    mean = Naming(
        f"mean({own.symbol})",
        msg("mean over the batch"),
        notation,
        "main",
        with_respect_to=own.with_respect_to,
        purpose=own.purpose,
        headline=own.headline and f"mean({own.headline})",
    )
    yield f"mean_{name}", mean


def _of_a_parameter(parameter: Parameter) -> Iterator[tuple[str, Naming]]:
    name, symbol = parameter.name, parameter.symbol
    letter, _, subscript = symbol.partition("_")
    tex = rf"{letter}_{{\text{{{subscript}}}}}"
    gradient = _gradient(name, symbol, tex)
    yield (
        name,
        Naming(
            symbol,
            parameter.caption,
            tex,
            "needed",
            purpose="weight",
            editable=Editable(-limits.WEIGHT, limits.WEIGHT, name),
            layout=parameter.layout,
        ),
    )
    yield f"grad_{name}", gradient
    yield from _in_a_batch(f"grad_{name}", gradient)
    yield (
        f"{name}_new",
        Naming(f"{symbol}′", msg("after the update"), tex + r"^{\prime}", "main", updates=name),
    )


_LOSS = Naming("L", msg("loss"), "L", "main", purpose="loss", headline="L")

NAMINGS: dict[str, Naming] = {
    # The example.
    "context": Naming("c", msg("context words"), "c", kind="ids", indexes="word"),
    "target": Naming("t", msg("target word"), "t", kind="ids", indexes="word"),
    "C": Naming("C", msg("context size"), "C", "needed", "counts"),
    "B": Naming("B", msg("examples in the batch"), "B", "needed", "counts"),
    "N": Naming("N", msg("number of scores"), "N", "needed", "counts"),
    "rate": Naming(
        "η",
        msg("learning rate"),
        r"\eta",
        "needed",
        purpose="rate",
        editable=Editable(0, limits.LEARNING_RATE, "learning_rate"),
    ),
    # The hidden layer.
    "context_rows": Naming("v", msg("context rows")),
    "merged": Naming("r", msg("before the bias"), "r", "needed"),
    "z": Naming("z", msg("before the activation"), "z", "main"),
    "h": Naming("h", msg("hidden layer"), "h", "main"),
    # The scores.
    "product": Naming("a", msg("before the bias"), "a", "needed"),
    "u": Naming("u", msg("scores"), "u", "main"),
    # The softmax.
    "exp_u": Naming("exp(u)", msg("exponentials"), r"\exp(u_j)", "main", alternative="exp_shifted"),
    "exp_sum": Naming("Z", msg("their sum"), "Z", "main", alternative="exp_shifted_sum"),
    "u_max": Naming("m", msg("largest score")),
    "u_shifted": Naming("(u−m)", msg("shifted scores")),
    "exp_shifted": Naming("exp(u−m)", msg("exponentials")),
    "exp_shifted_sum": Naming("Z′", msg("their sum")),
    "p": Naming("p", msg("probabilities"), "p", "main", "probabilities", heading="p_j"),
    "p_target": Naming("p", msg("of the right answer"), "p_t", kind="probabilities", headline="p"),
    "loss": _LOSS,
    # The sigmoid objectives.
    "counts": Naming("n", msg("word counts"), "n_j", kind="counts"),
    "noise_weight": Naming("w", msg("counts to the power 0.75")),
    "noise_sum": Naming("Σw", msg("their sum")),
    "noise": Naming("P_n", msg("noise distribution"), "P_n(j)", kind="probabilities"),
    "scored": Naming("j", msg("scored columns"), "j", kind="ids"),
    "positives": Naming("i", msg("predicted words"), "i", kind="ids"),
    "path_of": Naming("i", msg("predicted words"), "i", kind="ids"),
    "scored_columns": Naming("S", msg("columns of W_out"), "S", "needed"),
    "scored_bias": Naming("b", msg("entries of b_out"), "b", "needed"),
    "p_right": Naming("q", msg("of the right answer"), "q_j", "needed", "probabilities"),
    "column_error": Naming("E", msg("errors by column"), "E", "needed", with_respect_to="u"),
    # The way back.
    "y": Naming("y", msg("the right answer"), "y", "needed", "counts"),
    "error": Naming(
        "e", msg("error"), "e", "main", heading=r"e = \frac{\partial L}{\partial u}", with_respect_to="u"
    ),
    "grad_h": _gradient("h", "h", "h"),
    "grad_z": _gradient("z", "z", "z"),
    "x": Naming("x", msg("times used as input"), "x", "needed", "counts"),
    "share": Naming("s", msg("one word's share")),
    **dict(_in_a_batch("loss", _LOSS)),
    **dict(each for parameter in PARAMETERS.values() for each in _of_a_parameter(parameter)),
    **adam.NAMINGS,
}
