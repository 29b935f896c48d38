"""The loss of a model that can only guess."""

from cbow_core.lesson import Lesson
from cbow_core.training.text_loss import TextLoss


def blind_loss(lesson: Lesson) -> float:
    return TextLoss(lesson).blind
