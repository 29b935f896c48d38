"""Each quantity's symbol, caption, TeX and likely mistakes, by its name."""

from cbow_core.base import limits
from cbow_core.base.messages import msg
from cbow_core.calc.mistakes import MistakeKind
from cbow_core.calc.naming import Editable, Naming
from cbow_core.lesson.parameters import PARAMETERS, Parameter
from cbow_core.models.word2vec import mistakes
from cbow_core.models.word2vec.text import adam


def _gradient(of: str, symbol: str, tex: str, *likely: MistakeKind) -> Naming:
    notation = rf"\frac{{\partial L}}{{\partial {tex}}}"
    return Naming(f"∂L/∂{symbol}", msg("gradient"), notation, "main", with_respect_to=of, mistakes=likely)


def _in_a_batch(name: str, own: Naming) -> dict[str, Naming]:
    return {
        f"rest_{name}": Naming(
            f"rest({own.symbol})", msg("sum over the other examples"), rank="needed", gathers=name
        ),
        f"sum_{name}": Naming(f"sum({own.symbol})", msg("sum over the batch")),
        f"mean_{name}": Naming(
            f"mean({own.symbol})",
            msg("mean over the batch"),
            rf"\text{{mean}}\left({own.notation}\right)",
            "main",
            with_respect_to=own.with_respect_to,
            purpose=own.purpose,
            headline=own.headline and f"mean({own.headline})",
            mistakes=(mistakes.batch_not_averaged,),
        ),
    }


def _of_a_parameter(parameter: Parameter) -> dict[str, Naming]:
    name, symbol = parameter.name, parameter.symbol
    letter, _, subscript = symbol.partition("_")
    tex = rf"{letter}_{{\text{{{subscript}}}}}"
    gradient, editable = _gradient(name, symbol, tex), Editable(-limits.WEIGHT, limits.WEIGHT, name)
    return {
        name: Naming(
            symbol,
            parameter.caption,
            tex,
            "needed",
            purpose="weight",
            editable=editable,
            layout=parameter.layout,
        ),
        f"grad_{name}": gradient,
        **_in_a_batch(f"grad_{name}", gradient),
        f"{name}_new": Naming(
            f"{symbol}′",
            msg("after the update"),
            tex + r"^{\prime}",
            "main",
            updates=name,
            mistakes=(mistakes.not_subtracted,),
        ),
    }


# The rows merge into h, or into what stands before a bias or an activation.
_IN_MERGING = mistakes.sum_or_mean, mistakes.wrong_divisor, mistakes.target_row, mistakes.bias_forgotten
_LOSS = Naming(
    "L",
    msg("loss"),
    "L",
    "main",
    purpose="loss",
    headline="L",
    mistakes=(mistakes.sum_or_mean, mistakes.n_forgotten, mistakes.wrong_divisor),
)

NAMINGS: dict[str, Naming] = {
    # The example.
    "context": Naming(
        "c",
        msg("context words"),
        "c",
        kind="ids",
        indexes="word",
        mistakes=(mistakes.wrong_context, mistakes.repeated_word_once),
    ),
    "target": Naming(
        "t", msg("target word"), "t", kind="ids", indexes="word", mistakes=(mistakes.wrong_target,)
    ),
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
    "merged": Naming("r", msg("before the bias"), "r", "needed", mistakes=_IN_MERGING),
    "z": Naming("z", msg("before the activation"), "z", "main", mistakes=_IN_MERGING),
    "h": Naming("h", msg("hidden layer"), "h", "main", mistakes=_IN_MERGING),
    # The scores.
    "product": Naming("a", msg("before the bias"), "a", "needed"),
    "u": Naming("u", msg("scores"), "u", "main", mistakes=(mistakes.bias_forgotten,)),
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
    "scored_bias": Naming("b", msg("entries of b_out"), "b", "needed", mistakes=(mistakes.bias_forgotten,)),
    "p_right": Naming(
        "q", msg("of the right answer"), "q_j", "needed", "probabilities", mistakes=(mistakes.P_FOR_Q,)
    ),
    "column_error": Naming("E", msg("errors by column"), "E", "needed", with_respect_to="u"),
    # The way back.
    "y": Naming("y", msg("the right answer"), "y", "needed", "counts"),
    "error": Naming(
        "e",
        msg("error"),
        "e",
        "main",
        heading=r"e = \frac{\partial L}{\partial u}",
        with_respect_to="u",
        mistakes=(mistakes.Y_MINUS_P, mistakes.c_forgotten, mistakes.n_forgotten, mistakes.wrong_divisor),
    ),
    "grad_h": _gradient("h", "h", "h", mistakes.UPDATED_W_OUT),
    "grad_z": _gradient("z", "z", "z", mistakes.back_through_relu),
    "x": Naming("x", msg("times used as input"), "x", "needed", "counts", mistakes=(mistakes.other_rows,)),
    "share": Naming("s", msg("one word's share"), mistakes=(mistakes.c_forgotten, mistakes.wrong_divisor)),
    **_in_a_batch("loss", _LOSS),
    **dict(each for parameter in PARAMETERS.values() for each in _of_a_parameter(parameter).items()),
    **adam.NAMINGS,
}
