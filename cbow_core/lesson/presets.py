"""Lessons to start from. Links name them by their keys, so a key stays."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cbow_core.base.messages import InputError, Message, excerpt, msg
from cbow_core.lesson.lesson import Lesson


@dataclass(frozen=True)
class Preset:
    title: Message
    note: Message
    keys: dict[str, Any]
    epochs: int = 100
    # Three words for a − b + c, where the text is written to have an analogy.
    analogy: tuple[str, str, str] | None = None

    @cached_property
    def lesson(self) -> Lesson:
        return Lesson(**self.keys)


def _lines(*sentences: str) -> str:
    return ". ".join(sentences) + "."


_PETS_AND_FOOD = _lines(
    *(f"the {pet} {verb}" for pet in ("cat", "dog", "rabbit") for verb in ("sleeps", "runs")),
    *(f"we {verb} {food}" for verb in ("cook", "eat") for food in ("rice", "soup", "beans")),
)
_ROYALS = _lines(
    *("mister king rules", "madam queen rules", "mister man works"),
    *("madam woman works", "mister boy plays", "madam girl plays"),
)
_CAPITALS = _lines(
    *(
        sentence
        for city, country, language in (
            ("paris", "france", "french"),
            ("rome", "italy", "italian"),
            ("hanoi", "vietnam", "vietnamese"),
            ("tokyo", "japan", "japanese"),
        )
        for sentence in (f"downtown {city} speaks {language}", f"rural {country} speaks {language}")
    )
)
_TOWN = _lines(
    *(
        f"{before} {word} {after}"
        for before, words, after in (
            ("our", "cat dog horse goat sheep rabbit duck hen", "sleeps"),
            ("fresh", "rice soup bread beans fish noodles mango tofu", "smells"),
            ("every", "monday tuesday wednesday thursday friday saturday sunday", "morning"),
            ("bright", "red green blue yellow orange pink purple white", "paint"),
            ("drive", "bus car truck van taxi train tractor tram scooter", "slowly"),
        )
        for word in words.split()
    )
)

PRESETS = {
    "cat-drinks-milk": Preset(
        msg("The cat drinks warm milk"),
        msg("The starting weights are chosen to be easy to work with by hand."),
        {
            "text": "the cat drinks warm milk",
            "position": 2,
            "learning_rate": 0.1,
            "w_in": [[-0.6, 0.4], [0.3, 0.8], [-0.2, -0.7], [0.9, 0.2], [0.6, -0.5]],
            "w_out": [[0.2, -0.4, 0.5, 0.7, -0.3], [-0.6, 0.1, 0.4, 0.6, 0.8]],
        },
    ),
    "i-love-learning": Preset(
        msg("I love learning"),
        msg("Example and starting weights from An Hoai Thai's Notes, “CBOW” (in Vietnamese)."),
        {
            "text": "I love learning",
            "edges": "skip",
            "learning_rate": 0.025,
            "w_in": [[0.1, 0.3], [0.4, 0.2], [0.6, 0.9]],
            "w_out": [[0.2, 0.1, 0.3], [0.4, 0.5, 0.6]],
        },
        epochs=300,
    ),
    "ziran-yuyan-chuli": Preset(
        msg("自然 语言 处理 (Chinese)"),
        msg(
            "Example and starting weights from a Chinese tutorial on working CBOW by hand. Its printed u "
            "and p have mistakes; these are the true values, and the Check page finds the mistakes."
        ),
        {
            "text": "自然 语言 处理",
            "edges": "wrap",
            "position": 1,
            "init": "uniform",
            "learning_rate": 0.01,
            "w_in": [[0.1, 0.3], [0.2, 0.5], [0.4, 0.6]],
            "w_out": [[0.2, 0.3, 0.1], [0.4, 0.1, 0.9]],
        },
        epochs=600,
    ),
    "relu-biases": Preset(
        msg("Biases and a ReLU (DeepLearning.AI)"),
        msg(
            "Example and starting weights from DeepLearning.AI's Natural Language Processing Specialization, "
            "course 2, week 4. It applies the ReLU to the gradient, so its gradients of b_hidden and W_in "
            "differ from these true ones."
        ),
        {
            "text": "I am happy because I am learning",
            "vocabulary": ["am", "because", "happy", "i", "learning"],
            "window": 2,
            "edges": "skip",
            "learning_rate": 0.03,
            "activation": "relu",
            "w_in": [
                [0.41687358, 0.32735501, 0.26637602],
                [0.08854191, 0.22795148, -0.23846886],
                [-0.23495225, -0.23951958, -0.37770863],
                [0.28320538, 0.4117634, -0.11399446],
                [0.41800106, -0.23924344, 0.34008124],
            ],
            "w_out": [
                [-0.22182064, 0.08476603, 0.1871551, 0.07055222, 0.33480474],
                [-0.43008631, 0.08123194, -0.06107263, -0.02015138, -0.39423389],
                [0.13310965, 0.1772054, -0.1790735, 0.36107434, -0.43959196],
            ],
            "b_hidden": [0.09688219, 0.29239497, -0.27364426],
            "b_out": [0.0352008, -0.36393384, -0.12775555, -0.34802326, -0.07017815],
        },
        epochs=600,
    ),
    "repeated-word": Preset(
        msg("A repeated context word"),
        msg("“the” is in the context twice, so it counts twice in h and takes two shares of the gradient."),
        {"text": "the cat chased the mouse", "window": 2, "position": 2},
    ),
    "vietnamese": Preset(
        msg("Tôi thích học máy (Vietnamese)"),
        msg("Vietnamese splits into syllables; an underscore, as in học_máy, keeps a word whole."),
        {"text": "Tôi rất thích học_máy mỗi ngày", "position": 2},
    ),
    "counts-say-hello": Preset(
        msg("Counting: you say goodbye"),
        msg("The example of Deep Learning from Scratch 2, chapter 2, in which the full stop is a word."),
        {"method": "counts", "text": "you say goodbye and i say hello .", "tokenizer": "spaces"},
    ),
    "attention-bank": Preset(
        msg("Attention: two kinds of bank"),
        msg("These vectors are made up, with water along one dimension and money along the other."),
        {
            "method": "attention",
            "text": "The river bank flooded. The savings bank closed.",
            "w_in": [[-0.5, -0.5], [-0.2, 1.8], [0.7, 0.7], [-0.7, 1.2], [1.8, -0.2], [1.2, -0.7]],
            "w_query": [[1, 0.5], [0.5, 1]],
            "w_key": [[1, 0], [0, 1]],
            "w_value": [[1, 0], [0, 1]],
        },
    ),
    "attention-journey": Preset(
        msg("Attention: your journey starts with one step"),
        msg(
            "Example and weights from Sebastian Raschka, Build a Large Language Model (From Scratch), "
            "chapter 3. The weights are rounded to 4 decimals, so a last digit may differ from the book's."
        ),
        {
            "method": "attention",
            "text": "Your journey starts with one step",
            "w_in": [
                [0.43, 0.15, 0.89],
                [0.55, 0.87, 0.66],
                [0.57, 0.85, 0.64],
                [0.22, 0.58, 0.33],
                [0.77, 0.25, 0.1],
                [0.05, 0.8, 0.55],
            ],
            "w_query": [[0.2961, 0.5166], [0.2517, 0.6886], [0.074, 0.8665]],
            "w_key": [[0.1366, 0.1025], [0.1841, 0.7264], [0.3153, 0.6871]],
            "w_value": [[0.0756, 0.1966], [0.3164, 0.4017], [0.1186, 0.8274]],
        },
    ),
    "pets-and-food": Preset(
        msg("Clusters: pets and food"),
        msg("Words that keep the same company end up together. Watch it on the Training page."),
        {"text": _PETS_AND_FOOD, "position": 1, "init": "small", "learning_rate": 0.1},
        epochs=50,
    ),
    "royals": Preset(
        msg("Analogy: king − man + woman"),
        msg("Train this text, then try king − man + woman."),
        {"text": _ROYALS, "dim": 4, "init": "small", "seed": 1, "position": 1, "learning_rate": 0.2},
        analogy=("king", "man", "woman"),
    ),
    "capitals": Preset(
        msg("Analogy: capitals and countries"),
        msg("Train this text, then try paris − france + italy."),
        {"text": _CAPITALS, "window": 2, "dim": 5, "init": "small", "position": 1, "learning_rate": 0.2},
        analogy=("paris", "france", "italy"),
    ),
    "fifty-words": Preset(
        msg("Clusters: fifty words"),
        msg("Animals, foods, days, colours and vehicles, told apart by their neighbours alone."),
        {"text": _TOWN, "dim": 3, "init": "small", "position": 1, "learning_rate": 0.2},
        epochs=40,
    ),
}
FIRST = PRESETS["i-love-learning"]


def preset(name: str) -> Lesson:
    """One of the app's ready lessons, by the name that links use."""
    if name not in PRESETS:
        raise InputError(
            msg(
                "“{name}” is not a preset. Choose from: {names}.",
                name=excerpt(name),
                names=", ".join(PRESETS),
            )
        )
    return PRESETS[name].lesson


def preset_of(lesson: Lesson) -> Preset | None:
    """The preset whose text the lesson still has."""
    return next((each for each in PRESETS.values() if each.keys["text"] == lesson.text), None)
