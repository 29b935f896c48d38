"""The rules of a person's work, held over random sessions."""

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from cbow_core.gradients.experiments import EXPERIMENTS
from cbow_core.lesson.courses import COURSES
from cbow_core.lesson.presets import PRESETS
from cbow_ui.check import answers
from cbow_ui.controls.settings import SETTINGS
from cbow_ui.shell import resources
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
        self.tab.do("set_epochs", text="2")
        # A model of the person's own history, as whole copies.
        self.past, self.future = [Tab().work.own.now], []
        self.own = self.tab.work.own.now

    @property
    def work(self):
        return self.tab.work

    def change(self, name, /, **details):
        """Do it, and hold it to the rules that every change shares."""
        before, visiting = self.work.now, self.work.visiting
        self.tab.do(name, **details)
        after = self.work.now
        assert self.work.visiting == visiting
        if self.work.problem:
            assert after == before
        elif after != before:
            also_changed = self.work.also_changed
            assert self.tab.do("undo").work.now == before
            assert self.tab.do("redo").work.now == after
            self.work.also_changed = also_changed
        if not visiting:
            self.take_as_own()
        return before.lesson, after.lesson

    def take_as_own(self):
        if self.work.own.now != self.own:
            self.past, self.future, self.own = [*self.past, self.own], [], self.work.own.now

    def change_settings(self, asked, name, /, **details):
        old, new = self.change(name, **details)
        changed = {key for key in SETTING_KEYS if getattr(old, key) != getattr(new, key)}
        assert changed <= {*asked, *self.work.also_changed}
        if not changed & {"init", "seed"} & set(asked):
            before, after = cells(old), cells(new)
            assert all(before[cell] == after[cell] for cell in before.keys() & after.keys())

    def change_weights(self, name, /, **details):
        start = cells(self.work.now.reset().reset().lesson)
        old, new = self.change(name, **details)
        assert settings_of(old) == settings_of(new)
        assert cells(self.work.now.reset().reset().lesson) == start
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

    @rule(name=st.sampled_from(["apply_update", "apply_update", "keep_trained", "step_back", "reset"]))
    def move_the_weights(self, name):
        self.change_weights(name)

    @rule()
    def update_and_step_back(self):
        before, _ = self.change("apply_update")
        if not self.work.problem:
            assert self.change("step_back")[1] == before

    @rule(name=st.sampled_from(["i-love-learning", "repeated-word"]))
    def open_a_preset(self, name):
        self.work.open(PRESETS[name].lesson)
        assert self.tab.lesson == PRESETS[name].lesson
        self.take_as_own()

    @rule(name=st.sampled_from([*EXPERIMENTS, "step", "printed"]))
    def visit(self, name):
        if name == "printed":
            answers.open_printed(self.work)
        elif name == "step":
            self.tab.do("open_step", step=1)
        else:
            self.tab.do("run_experiment", name=name)

    @rule(name=st.sampled_from(["leave_visit", "resume_visit"]))
    def come_and_go(self, name):
        self.tab.do(name)

    @precondition(lambda self: self.work.visiting)
    @rule()
    def keep(self):
        shown = self.work.now
        self.tab.do("keep_visit")
        assert (self.work.own.now.lesson, self.work.own.now.answers) == (shown.lesson, shown.answers)
        self.take_as_own()

    @rule(name=st.sampled_from(["undo", "redo"]), times=st.integers(1, 4))
    def travel(self, name, times):
        ahead, behind = (self.past, self.future) if name == "undo" else (self.future, self.past)
        for _ in range(times):
            if ahead and not self.work.visiting:
                behind.append(self.own)
                self.own = ahead.pop()
            self.tab.do(name)

    @rule()
    def hear_from_the_server(self):
        self.tab.hear()

    @rule()
    def reload(self):
        def everything(work):
            orders = [[*each.past, "now", *each.future] for each in (work.own, work.visited) if each]
            chosen = {
                key: value for key, value in work.preferences.items() if key not in resources.PREFERENCES
            }
            return work.own, work.visited, orders, work.visiting, chosen, work.handled

        before = everything(self.work)
        assert everything(self.tab.reload().work) == before

    @invariant()
    def the_own_lesson_is_what_the_person_made_it(self):
        assert self.work.own.now == self.own
        assert (len(self.work.own.past), len(self.work.own.future)) == (len(self.past), len(self.future))
        assert bool(self.tab.bar["visit"]) == self.work.visiting


TestSession = Session.TestCase
TestSession.settings = settings(max_examples=60, stateful_step_count=40)
