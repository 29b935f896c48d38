"""The rules of editing one lesson, held over random sessions."""

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule

from cbow_core.lesson.courses import COURSES
from cbow_ui.controls.settings import SETTINGS
from cbow_ui.shell.snapshot import SETTING_KEYS
from tests.ui.tabs import Tab

TEXTS = ["I love learning", "the cat drinks milk. the dog drinks", "cat __proto__ the 猫 i", "a b a", "alone"]
CHOICES = [(key, value) for key, each in SETTINGS.items() for value in each.choices]
CHOICES += [("seed", 1), ("batch", 3), ("negative", 1), ("vocabulary", None), ("combine", None)]
NUMBERS = [("dim", "1"), ("dim", "2"), ("dim", "3"), ("window", "2"), ("learning_rate", "0,5"), ("dim", "0")]


def cells(lesson):
    """Each weight by its parameter and owners."""
    return {
        (each.name, *(lesson.owners(axis)[i] for axis, i in zip(each.axes, at, strict=True))): value
        for each in lesson.parameters
        for at, value in np.ndenumerate(lesson.weights[each.name])
    }


def settings_of(lesson):
    return {key: getattr(lesson, key) for key in SETTING_KEYS}


class Session(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.tab = Tab()

    @property
    def work(self):
        return self.tab.work

    def change(self, name, /, **details):
        """Do it, and hold it to the rules that every change shares."""
        before = self.work.now
        self.tab.do(name, **details)
        after = self.work.now
        if self.work.problem:
            assert after == before
        elif after != before:
            also_changed = self.work.also_changed
            assert self.tab.do("undo").work.now == before
            assert self.tab.do("redo").work.now == after
            self.work.also_changed = also_changed
        return before.lesson, after.lesson

    def change_settings(self, asked, name, /, **details):
        old, new = self.change(name, **details)
        changed = {key for key in SETTING_KEYS if getattr(old, key) != getattr(new, key)}
        assert changed <= {*asked, *self.work.also_changed}
        if not changed & {"init", "seed"} & set(asked):
            before, after = cells(old), cells(new)
            assert all(before[cell] == after[cell] for cell in before.keys() & after.keys())

    def change_weights(self, name, /, **details):
        old, new = self.change(name, **details)
        assert settings_of(old) == settings_of(new)
        return old, new

    @rule(data=st.data(), text=st.sampled_from(["0.25", "-7", "1/3", "x"]))
    def type_a_weight(self, data, text):
        name, values = data.draw(st.sampled_from(list(self.tab.lesson.weights.items())))
        at = [data.draw(st.integers(0, size - 1)) for size in values.shape]
        old, new = self.change_weights("set_weight", name=name, at=at, text=text)
        assert len(cells(old).items() - cells(new).items()) <= 1

    @rule(text=st.sampled_from(["0.5", ""]))
    def answer(self, text):
        old, new = self.change("set_answer", name="h", at=[0], text=text)
        assert old == new

    @rule(text=st.sampled_from(TEXTS))
    def type_a_text(self, text):
        self.change_settings(["text", "vocabulary"], "set_text", text=text)

    @rule(choice=st.sampled_from(CHOICES))
    def choose(self, choice):
        self.change_settings([choice[0]], "set_setting", key=choice[0], value=choice[1])

    @rule(number=st.sampled_from(NUMBERS))
    def type_a_number(self, number):
        self.change_settings([number[0]], "set_number", key=number[0], text=number[1])

    @rule(name=st.sampled_from(list(COURSES)))
    def choose_a_course(self, name):
        self.change_settings(COURSES[name].keys, "choose_course", name=name)

    @rule(choice=st.sampled_from([("dim", 1), ("objective", "hierarchical_softmax"), ("biases", "none")]))
    def try_a_setting_and_go_back(self, choice):
        (key, value), before = choice, self.tab.lesson
        self.change("set_setting", key=key, value=value)
        self.reload()
        self.change("set_setting", key=key, value=getattr(before, key))
        assert cells(self.tab.lesson) == cells(before)

    @rule()
    def update(self):
        start = cells(self.work.now.at_start().lesson)
        self.change_weights("apply_update")
        assert cells(self.work.now.at_start().lesson) == start

    @rule()
    def train_and_go_back_to_the_start(self):
        _, start = self.change_weights("restore_starting_weights")
        self.change("apply_update")
        self.change("apply_update")
        assert self.change("restore_starting_weights")[1] == start

    @rule(name=st.sampled_from(list(COURSES)))
    def try_a_course_and_go_back(self, name):
        _, before = self.change("choose_course", name="")
        self.change("choose_course", name=name)
        assert settings_of(self.change("choose_course", name="")[1]) == settings_of(before)
        assert cells(self.tab.lesson) == cells(before)

    @rule(name=st.sampled_from(["undo", "redo"]), times=st.integers(1, 4))
    def travel(self, name, times):
        for _ in range(times):
            self.tab.do(name)

    @rule()
    def reload(self):
        def everything(history):
            return history.now, [*history.past.items(), "now", *history.future.items()]

        before = everything(self.work.history)
        assert everything(self.tab.reload().work.history) == before


TestSession = Session.TestCase
TestSession.settings = settings(max_examples=15, stateful_step_count=30)
