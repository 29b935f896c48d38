"""Inputs whose values are kept among the person's preferences."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from cbow_core.base.messages import Message
from cbow_core.base.numerals import parse_number
from cbow_core.lesson import Lesson
from cbow_ui.shell import widgets
from cbow_ui.shell.state import Value, Workspace


@dataclass(frozen=True)
class Form:
    """Each method that takes a label draws an input, and gives its value."""

    work: Workspace
    # The start of each preference's name.
    prefix: str = ""
    on_change: Callable[[], None] = lambda: None

    def get(self, name: str, default: Value) -> Value:
        return self.work.preference(self.prefix + name, default)

    def set(self, name: str, value: object) -> None:
        self.work.preferences[self.prefix + name] = value
        self.on_change()

    def get_number(self, name: str, default: int, bounds: tuple[int, int]) -> int:
        value = self.get(name, default)
        return value if bounds[0] <= value <= bounds[1] else default

    def get_rate(self) -> float:
        """The default is not the open lesson's rate, so a number gives everyone the same problem."""
        return self.get("rate", float(Lesson.model_fields["learning_rate"].default))

    def switch(self, name: str, label: Message, default: bool) -> bool:
        value = self.get(name, default)
        widgets.switch(self.work, self.prefix + name, label, value, partial(self.set, name))
        return value

    def choice(
        self, name: str, label: Message, default: Value, choices: Mapping[Value, Message], **options: Any
    ) -> Value:
        value = self.get(name, default)
        value = value if value in choices else default
        widgets.choice(
            self.work, self.prefix + name, label, value, partial(self.set, name), choices, **options
        )
        return value

    def number(self, name: str, label: Message, default: int, bounds: tuple[int, int], **options: Any) -> int:
        value, keep = self.get_number(name, default, bounds), partial(self.set, name)
        widgets.whole_number(self.work, self.prefix + name, label, value, keep, bounds, **options)
        return value

    def rate(self, label: Message, width: int) -> float:
        def keep(typed: str) -> None:
            self.set("rate", Lesson(text="a b", learning_rate=parse_number(typed)).learning_rate)

        widgets.text(self.work, f"{self.prefix}rate", label, f"{self.get_rate():.12g}", keep, width=width)
        return self.get_rate()
