"""What is said of a worked cosine."""

from cbow_core.base.messages import msg
from cbow_core.calc.naming import Naming
from cbow_core.calc.plan import StageText

NAMINGS = {
    "terms": Naming("v", msg("word vectors"), "v"),
    "lengths": Naming("‖v‖", msg("their lengths"), r"\|v\|"),
    "units": Naming("n", msg("scaled to length 1"), "n"),
    "signs": Naming("s", msg("signs"), "s", kind="counts"),
    "first": Naming("a", msg("vector"), "a"),
    "second": Naming("b", msg("vector"), "b"),
    "dot": Naming("a·b", msg("dot product"), rank="main"),
    "first_length": Naming("‖a‖", msg("length"), r"\|a\|", "main"),
    "second_length": Naming("‖b‖", msg("length"), r"\|b\|", "main"),
    "both_lengths": Naming("‖a‖·‖b‖", msg("their product")),
    "cosine": Naming("cos", msg("cosine"), r"\cos", "main"),
}

SCALE = StageText(
    "scale",
    msg("Scale each word to length 1"),
    msg("Without this, a long vector would count for more than the others."),
)
ADD = StageText("add", msg("Add and subtract them"), msg("The answer is the word nearest to this sum."))
DOT = StageText(
    "dot",
    msg("Take the dot product"),
    msg("It is large when the two vectors point the same way, but long vectors also make it large."),
)
LENGTHS = StageText(
    "lengths", msg("Measure the lengths"), msg("Square each number, add them up, and take the root.")
)
DIVIDE = StageText(
    "cosine",
    msg("Divide by the lengths"),
    msg(
        "The result depends only on the angle: 1 for the same direction, 0 for a right angle, and −1 "
        "for opposite directions."
    ),
)
