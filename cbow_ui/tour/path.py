"""The tour's stops, in order. Their sentences take every number from the models."""

from functools import cache

from cbow_core.base.messages import msg
from cbow_core.base.numerals import format_number
from cbow_core.models.methods import calculate
from cbow_core.models.word2vec.conventions import CONVENTIONS
from cbow_core.models.word2vec.cost import REAL_DIM, REAL_VOCABULARY, step_cost
from cbow_core.models.word2vec.step import step
from cbow_core.vectors.english import english
from cbow_ui.tour.examples import ATTENTION, COUNTING, DECIMALS, EPOCHS, SLOW, WORD2VEC
from cbow_ui.tour.stop import Choice, Figure, Stop

# Distances on the map.
NEAR, IN_ONE_GROUP = 0.2, 0.8
GOOD_LOSS = 1
TIMES_READ = 5
NEGATIVES = 2

_row = WORD2VEC.vocabulary.index


def _analogy() -> Stop:
    space = english()
    (first, _), (second, _) = space.neighbours("woman", 2)
    return Stop(
        msg("Words can be numbers"),
        [
            msg(
                "word2vec read some books, and gave each of {words:,} words a vector: a list of {dim} "
                "numbers. You can add and subtract vectors, and then look for the nearest word.",
                words=len(space.words),
                dim=space.vectors.shape[1],
            ),
            msg(
                "Most of the books are old, and the vectors repeat their old meanings and their prejudices: "
                "the nearest words to “woman” are “{first}” and “{second}”.",
                first=first,
                second=second,
            ),
        ],
        WORD2VEC,
        Figure("question"),
        msg("Choose another example, or type your own."),
        {"kind": "asked"},
        msg(
            "The answer is not always right. But nobody told the computer what these words mean. "
            "The next screens show how it learns."
        ),
    )


def _counting() -> Stop:
    return Stop(
        msg("Start by counting neighbours"),
        [
            msg(
                "Words used in the same places have similar meanings. So count how often each word stands "
                "next to each other word. These counts are made up."
            ),
            msg(
                "PPMI keeps the pairs that are more common than chance. The SVD then shortens each row to "
                "{dim} numbers, which we can draw as a point.",
                dim=COUNTING.dim,
            ),
        ],
        COUNTING,
        Figure(has_loss=False),
        msg(
            "“congee” is a new word. In its row of counts, type {count} under “tasty”.",
            count=TIMES_READ,
        ),
        {
            "kind": "near",
            "name": "vectors",
            "rows": list(map(COUNTING.count_labels[0].index, ("congee", "soup"))),
            "aim": IN_ONE_GROUP,
        },
        msg(
            "Its point moves near “soup”, and congee is a kind of soup. Counting works, but for a real "
            "language the table is huge."
        ),
    )


def _game() -> Stop:
    return Stop(
        msg("word2vec plays a guessing game"),
        [
            msg(
                "word2vec needs no table of counts. It hides one word, the target, and guesses it from its "
                "neighbours, the context. This game is called CBOW."
            ),
            msg(
                "The matrix W_in has a row for each word. The model looks up the rows of the context, and "
                "takes their average, h."
            ),
        ],
        WORD2VEC,
        Figure(without=("w_out", "p"), map=None, has_loss=False),
        msg("The target is “cat” at first. Click “dog” in the text. Does h change?"),
        {"kind": "target", "word": "dog"},
        msg(
            "No. “cat” and “dog” have the same context, so they give the same h. "
            "The target's own row is not used."
        ),
    )


def _points() -> Stop:
    return Stop(
        msg("Each word is a point"),
        [
            msg(
                "A word's row of W_in is its vector, also called its embedding. Here a vector has only {dim} "
                "numbers, so we can draw it on a map.",
                dim=WORD2VEC.dim,
            ),
            msg("The numbers are random at first. We want similar words to be close together."),
        ],
        WORD2VEC,
        Figure(without=("w_out", "p"), has_loss=False, map="first"),
        msg("On the map, drag “dog” next to “cat”. Watch its row of W_in."),
        {"kind": "near", "name": "w_in", "rows": [_row("cat"), _row("dog")], "aim": NEAR},
        msg(
            "Close points have almost the same numbers. Nobody can place a whole language by hand, "
            "so the model has to learn the places."
        ),
    )


def _forward() -> Stop:
    chances = step(WORD2VEC)["p"]
    return Stop(
        msg("How the model guesses"),
        [
            msg(
                "A second matrix, W_out, has another vector for each word. Multiplying h by W_out gives each "
                "word a score, u."
            ),
            msg(
                "The softmax turns the scores into probabilities, p, which add up to 1. The word with the "
                "highest probability is the model's guess."
            ),
        ],
        WORD2VEC,
        Figure(map=None, has_loss=False),
        msg("Click the highest number in the column p, to see its arithmetic."),
        {"kind": "largest", "name": "p"},
        msg(
            "With its random starting numbers, the model guesses “{best}” where the text has “cat”. "
            "It gives “cat” only {chance:.0%}.",
            best=chances.idxmax(),
            chance=chances["cat"],
        ),
    )


def _by_hand() -> Stop:
    return Stop(
        msg("The loss measures the mistake"),
        [
            msg(
                "The loss is −ln p, where p is the probability that the model gives the target. A confident, "
                "correct guess has a loss near 0."
            ),
            msg(
                "The numbers in W_in and W_out are called weights. To learn is to change the weights so that "
                "the loss goes down."
            ),
        ],
        WORD2VEC,
        Figure(map="first"),
        msg("On the map, drag both blue points down until the loss is below {aim}.", aim=GOOD_LOSS),
        {"kind": "loss", "aim": GOOD_LOSS},
        msg(
            "You have trained a model by hand. This one has {here} weights, but a real one can "
            "have {real:,}.",
            here=sum(matrix.size for matrix in WORD2VEC.weights.values()),
            real=len(WORD2VEC.weights) * REAL_VOCABULARY * REAL_DIM,
        ),
    )


def _gradient() -> Stop:
    return Stop(
        msg("The gradient moves the weights"),
        [
            msg(
                "A weight's gradient says how fast the loss rises when that weight goes up. A formula gives "
                "the gradients of all the weights at once."
            ),
            msg("To lower the loss, an update subtracts learning rate × gradient from each weight."),
        ],
        WORD2VEC,
        Figure(map="first", has_update=True),
        msg(
            "Press “Apply update” until the loss is below {aim}. Which points move?",
            aim=GOOD_LOSS,
        ),
        {"kind": "loss", "aim": GOOD_LOSS},
        msg(
            "Only the points of the context move, because only their rows were used for the guess. "
            "“cat” moves when it is in the context of another word."
        ),
    )


def _clusters() -> Stop:
    return Stop(
        msg("Training repeats the update"),
        [
            msg(
                "Now each word of the text is the target in turn, with one update for each. One pass through "
                "the text is an epoch. Here are {epochs} epochs, with a learning rate of {rate}.",
                epochs=EPOCHS,
                rate=SLOW.learning_rate,
            ),
            msg("Nobody tells the model which words are similar. It only lowers the loss."),
        ],
        SLOW,
        Figure("player"),
        msg("Press “Play”. Which word is next to “cat” at the end?"),
        {"kind": "played"},
        msg(
            "It is “dog”. Both words appear beside the same words, so training gives them similar "
            "vectors. The same is true of “rice” and “soup”."
        ),
    )


def _cheap() -> Stop:
    choices = [
        Choice(CONVENTIONS["objective"][name].name, {"objective": name})
        for name in ("softmax", "negative_sampling")
    ]
    # This draw has no word twice, and none from the context.
    lesson = WORD2VEC.replace(negative=NEGATIVES, draw=2)
    full, sampled = (
        step_cost(step(lesson.replace(**each.keys))).multiplications_at_real_size for each in choices
    )
    return Stop(
        msg("A faster way for real text"),
        [
            msg("The softmax scores every word for every guess. With millions of words, that is too slow."),
            msg(
                "Negative sampling scores only the target and a few random words. The model learns to say "
                "yes to the target, and no to the others."
            ),
        ],
        lesson,
        Figure(map=None, has_loss=False, choices=choices),
        msg("Press “Negative sampling”. How many words get a score now?"),
        {"kind": "chosen", "choice": 1},
        msg(
            "Only {scored}. With {words:,} words of {dim} numbers each, one step then needs {sampled:,} "
            "multiplications instead of {full:,}.",
            scored=1 + NEGATIVES,
            words=REAL_VOCABULARY,
            dim=REAL_DIM,
            sampled=sampled,
            full=full,
        ),
    )


def _attention() -> Stop:
    sentences = list(enumerate(ATTENTION.sentences))
    outputs = (calculate(ATTENTION.replace(sentence=at))["output"].loc["bank"] for at, _ in sentences)
    river, savings = (
        ",\N{NO-BREAK SPACE}".join(format_number(value, DECIMALS) for value in each) for each in outputs
    )
    return Stop(
        msg("After word2vec: attention"),
        [
            msg(
                "word2vec gives “bank” one vector, but a river bank is not a savings bank. Today's language "
                "models solve this with attention."
            ),
            msg(
                "Each word gives a share of its attention to every word in the sentence. Its output is a mix "
                "of their vectors, in those shares. These vectors are made up."
            ),
        ],
        ATTENTION,
        Figure(
            without=("w_query",),
            map="first",
            followed="bank",
            has_loss=False,
            choices=[Choice(" ".join(words), {"sentence": at}) for at, words in sentences],
        ),
        msg("Choose the second sentence. Which numbers of “bank” change?"),
        {"kind": "chosen", "choice": 1},
        msg(
            "Its row of W_in stays the same, but its output changes. With the starting numbers, it is "
            "({river}) beside “river” and ({savings}) beside “savings”.",
            river=river,
            savings=savings,
        ),
    )


def _end() -> Stop:
    return Stop(
        msg("Now you can read the Walkthrough"),
        [
            msg(
                "This is the whole model. It looks up the context, averages it, scores each word and "
                "guesses. Then an update lowers the loss."
            ),
            msg("After many updates, the rows of W_in are the word vectors."),
        ],
        WORD2VEC,
        Figure(has_update=True),
        msg("Open the Walkthrough. It has this same picture, and you can type your own sentence."),
    )


@cache
def stops() -> dict[str, Stop]:
    return {
        "analogy": _analogy(),
        "counting": _counting(),
        "game": _game(),
        "points": _points(),
        "forward": _forward(),
        "by-hand": _by_hand(),
        "gradient": _gradient(),
        "clusters": _clusters(),
        "cheap": _cheap(),
        "attention": _attention(),
        "end": _end(),
    }


# Places that a browser may have stored from an earlier release, and the stop that now has each subject.
MOVED = {"neighbours": "counting", "one-hot": "game", "matrices": "forward", "loss": "by-hand"}
