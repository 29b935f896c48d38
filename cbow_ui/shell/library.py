"""A person's lessons and previews, and which of them this tab has open."""

from dataclasses import dataclass, field, replace

from cbow_core.lesson.presets import preset
from cbow_ui.shell.entry import Entry, new_id

# What a newcomer sees: five words, so that some are outside the window.
OPENING_PRESET = "cat-drinks-milk"


@dataclass
class Library:
    entries: dict[str, Entry] = field(default_factory=dict)
    # The person's own lesson that is open, and the preview in front of it.
    lesson_id: str = ""
    preview_id: str | None = None

    def __post_init__(self) -> None:
        self.settle()

    def settle(self) -> None:
        """Make sure that a lesson is open, and drop what was only looked at and has been left."""
        if self.preview_id not in self.entries:
            self.preview_id = None
        if self.lesson_id not in self.entries:
            first = Entry.opening(preset(OPENING_PRESET))
            self.lesson_id = next(iter(self.lessons()), None) or self.put(new_id(), first)
        in_use = (self.lesson_id, self.preview_id)
        self.entries = {id: entry for id, entry in self.entries.items() if entry.is_listed or id in in_use}

    def listed(self) -> dict[str, Entry]:
        """In the order of the Lessons menu."""
        places = sorted((entry.order, id) for id, entry in self.entries.items() if entry.order is not None)
        return {id: self.entries[id] for _, id in places}

    def lessons(self) -> list[str]:
        return [id for id, entry in self.listed().items() if not entry.preview]

    def put(self, id: str, entry: Entry) -> str:
        self.entries[id] = entry
        return id

    def put_last(self, id: str, entry: Entry) -> str:
        last = max((each.order or 0 for each in self.entries.values()), default=0)
        return self.put(id, replace(entry, order=last + 1))

    def add(self, entry: Entry, id: str | None = None) -> str:
        """List an entry, unless a listed one already holds all of it. It never takes another's place."""
        for known, other in self.listed().items():
            if _holds(other, entry):
                return known
        return self.put_last(id if id and id not in self.listed() else new_id(), entry)

    def open(self, id: str) -> None:
        if self.entries[id].preview:
            self.preview_id = id
        else:
            self.lesson_id, self.preview_id = id, None
        self.settle()

    def move(self, id: str, by: int) -> None:
        """Move one of the person's lessons up or down among them."""
        ids = self.lessons()
        place = ids.index(id)
        ids.insert(max(place + by, 0), ids.pop(place))
        for order, each in enumerate(ids, 1):
            if self.entries[each].order != order:
                self.put(each, replace(self.entries[each], order=order))

    def neighbour(self, id: str, by: int) -> str | None:
        ids = self.lessons()
        return ids[ids.index(id) + by] if id in ids and 0 <= ids.index(id) + by < len(ids) else None

    def remove(self, id: str) -> Entry:
        if id == self.lesson_id:
            self.lesson_id = self.neighbour(id, 1) or self.neighbour(id, -1) or ""
        entry = self.entries.pop(id)
        self.settle()
        return entry


def _holds(kept: Entry, new: Entry) -> bool:
    ours, theirs = kept.history, new.history
    if theirs.past or theirs.future:
        return (kept.preview, ours) == (new.preview, theirs)
    keys = ("lesson", "answers", "other_answers") if new.has_answers else ("lesson",)
    is_alike = kept.preview == new.preview and all(ours.present[key] == theirs.present[key] for key in keys)
    return is_alike and ours.now.lesson == theirs.now.lesson
