"""What people have stored must mean the same in every release. Never change these values."""

import base64
import json
import zlib

import pytest

from cbow_core import Lesson, step, train
from cbow_core.checking.practice import Size, problems
from cbow_core.lesson import links

LINK_VERSION_1 = (
    "eAE9UO1OwzAMfJXJv0O1DRCsr1JVlZtYrWFNpiTdB4h351wJfsSJz3f2Od90lVw0RWoPjqrcK7VUZ9l5rruCk-LO0oUroZ4-"
    "JeqXZJBuKYcC7Jo8j-uZ84PazqTAIEaEHBGtHZm8d3TTGNJtGyVhkoI2ZU65inEuqWjdnBwdBV02mkbdHGl4WEeRQO2ro7Nw"
    "jhqnIXMVavcNzHP2s1bxdc2AyI-YhPHjByC9GhRlYnsOhZfLGXLUfVpGjVZdhM2GT9G-YZgyB5Vo0-XO3lb501P7AoeZsckz"
    "lhoUv9d1T_vm1Ltu37z_R0BHJLgOva0_pBX9OnDenIEOZJwtOfX9zy-7hX0B"
)
FILE_VERSION_1 = """{"version": 1, "text": "the cat sat on the mat", "position": 2, "dim": 1,
"objective": "negative_sampling", "negative": 4, "seed": 5, "draw": 3}"""


def test_version_1_keeps_its_seeded_weights_and_negatives():
    lesson = Lesson.from_json(FILE_VERSION_1)
    assert links.unpack(LINK_VERSION_1) == lesson
    assert lesson.w_in == ((-0.9,), (0.8,), (0.8,), (-0.2,), (-0.1,))
    assert step(lesson).axes["negative"].labels == ("on", "cat", "cat", "mat")


def test_a_lesson_that_uses_no_later_key_is_saved_with_the_keys_of_the_first_release():
    lesson = Lesson.from_json(FILE_VERSION_1).replace(biases="none", batch=1)
    for saved in (lesson.to_json(), unpacked(links.pack(lesson))):
        assert list(json.loads(saved)) == list(json.loads(unpacked(LINK_VERSION_1)))


def unpacked(link):
    return zlib.decompress(base64.urlsafe_b64decode(link + "=="))


# As the first release gave them: a step's loss, a run's last loss, and the seed of practice problem 5.
RELEASED = [
    ("cbow", "softmax", 1.8247026716769934, 1.5267013359281838, 4399204510547275),
    ("cbow", "negative_sampling", 2.091190988666072, 1.946141254261057, 7592227991965426),
    ("cbow", "hierarchical_softmax", 1.4292849342514977, 1.6940858611912006, 4399204510547275),
    ("skipgram", "softmax", 7.205603944398417, 4.201133870468709, 2755351030362304),
    ("skipgram", "negative_sampling", 8.443222138358408, 4.013086278349696, 2755351030362304),
    ("skipgram", "hierarchical_softmax", 6.667506332912771, 4.456967030635712, 2755351030362304),
]


@pytest.mark.parametrize(("architecture", "objective", "loss", "trained_loss", "seed"), RELEASED)
def test_steps_runs_and_worksheets_keep_their_numbers(architecture, objective, loss, trained_loss, seed):
    variant = {"architecture": architecture, "objective": objective}
    lesson = Lesson(
        text="the cat sat on the mat. the dog sat", window=2, dim=3, position=2, seed=7, **variant
    )
    # The last bit may differ on a processor with another exp.
    assert step(lesson)["loss"] == pytest.approx(loss, rel=1e-14, abs=0)
    run = train(lesson, 3, decay=True, shuffle=True)
    assert run.loss_per_epoch[-1] == pytest.approx(trained_loss, rel=1e-13, abs=0)
    assert next(problems(5, Size(5, 3, 2), **variant)).seed == seed
