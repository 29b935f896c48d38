"""Streamlit's inputs, bound to a value that lives in the Workspace.

Each takes the present value and a function that applies a new one. Changes are applied at the start of
a rerun, before anything is drawn. When the value changes by another way, such as undo, the widget gets
a new key, so that a message still on its way from the old one cannot put the old value back.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from cbow_core.base.messages import InputError, Message, msg
from cbow_core.io import is_undecodable
from cbow_ui.shell import internals
from cbow_ui.shell.state import Workspace

Value = TypeVar("Value")


@dataclass
class _Binding:
    key: str
    shown: Any
    apply: Callable[[Any], None]
    refused: bool = False


@dataclass
class Undecoded:
    """The file, if any, that waits for its encoding to be named."""

    uploader: str | None = None
    data: bytes = b""
    file_name: str = ""
    revision: int = 0

    def keep(self, work: Workspace, uploader: str, data: bytes, file_name: str = "") -> None:
        self.uploader, self.data, self.file_name, self.revision = uploader, data, file_name, work.revision

    def drop(self) -> None:
        self.uploader, self.data = None, b""


@dataclass
class _Bindings:
    by_name: dict[str, _Binding] = field(default_factory=dict)
    keys_made: int = 0
    # The name of the widget changed last, and the revision of the work just after.
    last_changed: tuple[str, int] | None = None


def apply_changes(work: Workspace) -> None:
    bindings = work.part(_Bindings)
    for name, binding in bindings.by_name.items():
        value = st.session_state.get(binding.key, binding.shown)
        if value != binding.shown:
            binding.shown, work.problem = value, None
            with work.attempt():
                binding.apply(value)
            binding.refused, bindings.last_changed = work.problem is not None, (name, work.revision)


def _key(work: Workspace, name: str, value: Any, apply: Callable[[Any], None], typed: bool = False) -> str:
    bindings = work.part(_Bindings)
    binding = bindings.by_name.get(name)
    # What was just typed stays as typed, to be mended if it was refused.
    stays = typed and bindings.last_changed == (name, work.revision)
    if binding is None or binding.key not in st.session_state or (binding.shown != value and not stays):
        bindings.keys_made += 1
        binding = bindings.by_name[name] = _Binding(
            f"{name}-{work.session}-{bindings.keys_made}", value, apply
        )
    binding.apply = apply
    return binding.key


def _labels(work: Workspace, label: Message, help: Message | None) -> dict[str, Any]:
    return {"label": work.say(label), "help": work.say(help) if help else None}


def whole_number(
    work: Workspace,
    name: str,
    label: Message,
    value: int,
    apply: Callable[[int], None],
    bounds: tuple[int, int],
    help: Message | None = None,
    **options: Any,
) -> None:
    least, most = bounds
    key = _key(work, name, value, apply)
    st.number_input(
        **_labels(work, label, help), min_value=least, max_value=most, value=value, key=key, **options
    )


def text(
    work: Workspace,
    name: str,
    label: Message,
    value: str,
    apply: Callable[[str], None],
    help: Message | None = None,
    **options: Any,
) -> None:
    def apply_under_label(typed: str) -> None:
        with under_label(label):
            apply(typed)

    key = _key(work, name, value, apply_under_label, typed=True)
    mark = "⚠️" if work.part(_Bindings).by_name[name].refused else None
    st.text_input(
        **_labels(work, label, help), value=value, key=key, autocomplete="off", icon=mark, **options
    )


@contextmanager
def under_label(label: Message) -> Iterator[None]:
    """A refusal names the file's key, such as learning_rate, where the person sees the label."""
    try:
        yield
    except InputError as error:
        raise InputError(
            Message(error.message.template, error.message.values | {"setting": label})
        ) from error


def choice(
    work: Workspace,
    name: str,
    label: Message,
    value: Value,
    apply: Callable[[Value], None],
    choices: Mapping[Value, Message | str],
    help: Message | None = None,
    **options: Any,
) -> None:
    titles = {option: work.say(title) for option, title in choices.items()}
    # The browser knows an option by its text, so other texts need another widget.
    key = _key(work, f"{name}-{hash(tuple(titles.values()))}", value, apply)
    index = list(titles).index(value)
    st.selectbox(
        **_labels(work, label, help),
        options=titles,
        index=index,
        format_func=titles.__getitem__,
        key=key,
        **options,
    )


def switch(
    work: Workspace,
    name: str,
    label: Message,
    value: bool,
    apply: Callable[[bool], None],
    help: Message | None = None,
) -> None:
    st.checkbox(**_labels(work, label, help), value=value, key=_key(work, name, value, apply))


def button(work: Workspace, label: Message, action: Callable[[], None], **options: Any) -> None:
    if st.button(work.say(label), **options):
        perform(work, action)


def perform(work: Workspace, action: Callable[[], None]) -> None:
    """Do what a button asked for, and draw the page again from the top."""
    work.problem = None
    with work.attempt():
        action()
    st.rerun()


def upload(
    work: Workspace,
    name: str,
    label: Message,
    read: Callable[[bytes, str], None],
    most_bytes: int,
    undecoded: Undecoded | None = None,
) -> None:
    """Hand a file's bytes and encoding to `read`. That is UTF-8, until the person names another for it."""
    upload_named(work, name, label, lambda data, encoding, _: read(data, encoding), most_bytes, undecoded)


def upload_many(
    work: Workspace,
    name: str,
    label: Message,
    read: Callable[[list[tuple[str, bytes]]], None],
    most_bytes: int,
) -> None:
    """Hand each file's name and bytes to `read`, all at once."""

    def offer(chosen: list[Any]) -> None:
        if taken := [
            (file.name, data) for file in chosen if (data := internals.take_upload(file)) is not None
        ]:
            read(taken)

    key = _key(work, f"upload-{name}", [], offer)
    st.file_uploader(
        work.say(label), key=key, accept_multiple_files=True, max_upload_size=most_bytes // 1_000_000
    )


def upload_named(
    work: Workspace,
    name: str,
    label: Message,
    read: Callable[[bytes, str, str], None],
    most_bytes: int,
    undecoded: Undecoded | None = None,
) -> None:
    """As `upload`, with the file's name after its encoding."""
    file = undecoded or work.part(Undecoded)

    def offer(chosen: Any) -> None:
        if (data := internals.take_upload(chosen)) is None:
            return
        file.drop()
        try:
            read(data, "utf-8", chosen.name)
        except InputError as error:
            if is_undecodable(error):
                file.keep(work, name, data, chosen.name)
            raise

    def offer_again(encoding: str) -> None:
        read(file.data, encoding.strip(), file.file_name)
        file.drop()

    key = _key(work, f"upload-{name}", None, offer)
    st.file_uploader(work.say(label), key=key, max_upload_size=most_bytes // 1_000_000)
    # Once the person has gone on working, the file must not come back over that work.
    if file.revision != work.revision:
        file.drop()
    if file.uploader == name:
        label, examples = msg("Encoding of this file"), "windows-1252, windows-1258, gbk, big5…"
        text(work, f"encoding-{key}", label, "", offer_again, placeholder=examples)
