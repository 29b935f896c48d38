"""Text that a person reads. It is made without a language and translated where it is shown."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from string import Formatter

from babel.messages.pofile import read_po
from babel.numbers import get_decimal_symbol

LOCALE_FOLDER = Path(__file__).parent / "locale"
LANGUAGES = {"en": "English", "vi": "Tiếng Việt", "zh": "简体中文"}


@cache
def catalogue(language: str, source_suffix: str = "") -> dict[str, str]:
    """English text to its translation, optionally only for source files with one suffix."""
    if language == "en":
        return {}
    with (LOCALE_FOLDER / f"{language}.po").open("rb") as file:
        return {
            str(entry.id): str(entry.string)
            for entry in read_po(file)
            if entry.string and any(path.endswith(source_suffix) for path, _ in entry.locations)
        }


@dataclass(frozen=True)
class Message:
    template: str
    values: dict[str, object] = field(default_factory=dict, hash=False)

    def render(self, language: str = "en") -> str:
        values = {name: _rendered(value, language) for name, value in self.values.items()}
        return _Localised(language).format(catalogue(language).get(self.template, self.template), **values)

    def __str__(self) -> str:
        return self.render()


class _Localised(Formatter):
    """Where a comma is the decimal sign, 20,000 would be misread, so thousands are parted by a space."""

    def __init__(self, language: str) -> None:
        self.language = language

    def format_field(self, value: object, format_spec: str) -> str:
        text = format(value, format_spec)
        if "," in format_spec and get_decimal_symbol(self.language) == ",":
            return text.replace(",", "\N{NARROW NO-BREAK SPACE}")
        return text


def _rendered(value: object, language: str) -> object:
    return value.render(language) if isinstance(value, Message) else value


def msg(template: str, /, **values: object) -> Message:
    """Mark text for the catalogues. The template must be a literal, so that Babel finds it."""
    return Message(template, values)


def joined(first: Message, *others: Message) -> Message:
    """Several sentences as one message."""
    return msg("{problem} {finding}", problem=first, finding=joined(*others)) if others else first


def translate(text: Message | str, language: str) -> str:
    """A Message in the given language; a person's own word as it is."""
    return text.render(language) if isinstance(text, Message) else text


def excerpt(value: object, length: int = 40) -> str:
    """Enough of a person's input to recognise it in a message."""
    text = str(value).encode(errors="replace").decode()
    return text if len(text) <= length else text[: length - 1] + "…"


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the mend."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message

    def about(self, place: object) -> "InputError":
        """The same problem, after the name of the file, table or cell that has it."""
        placed = InputError(msg("{name}: {problem}", name=place, problem=self.message))
        placed.__cause__ = self
        return placed
