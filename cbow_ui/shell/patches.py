"""The one patch format, for Undo, for saving and for views. web/shell/patches.js applies it too."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

# Nested mappings of JSON values.
Document = Mapping[str, Any]
Path = tuple[str | int, ...]
# Each change is (path, value), which sets a value, or (path,), which removes a key.
Patch = Sequence[Sequence[Any]]


def difference(old: Any, new: Any, keep_order: bool = False) -> Patch:
    """The patch that turns `old` into `new`. With `keep_order`, keys also end in the order of `new`."""

    def changes(old: Any, new: Any, path: Path) -> Iterator[Sequence[Any]]:
        if old is new or old == new:
            return
        if isinstance(old, dict) and isinstance(new, dict) and (not keep_order or old.keys() == new.keys()):
            yield from (((*path, key),) for key in old if key not in new)
            for key, value in new.items():
                if key not in old:
                    yield (*path, key), value
                elif old[key] is not value:
                    yield from changes(old[key], value, (*path, key))
        elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
            places = [place for place, (was, now) in enumerate(zip(old, new, strict=True)) if was != now]
            # A path is longer than a number or a word.
            if isinstance(new[0], dict | list) or 8 * len(places) <= len(new):
                for place in places:
                    yield from changes(old[place], new[place], (*path, place))
            else:
                yield path, new
        else:
            yield path, new

    return list(changes(old, new, ()))


def patched(document: Any, patch: Patch) -> Any:
    """A changed copy, which shares the parts that did not change."""
    for path, *value in patch:
        document = _with(document, path, value)
    return document


def _with(whole: Any, path: Path, value: list[Any]) -> Any:
    if not path:
        return value[0]
    copy, key = whole.copy(), path[0]
    if len(path) > 1:
        copy[key] = _with(whole[key], path[1:], value)
    elif value:
        copy[key] = value[0]
    else:
        del copy[key]
    return copy
