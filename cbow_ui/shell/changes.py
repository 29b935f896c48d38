"""Sends a view only what differs from content that the browser is known to hold; see web/shell/changes.js."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from cbow_ui.shell.patches import difference

# Versions of one view that are kept while the browser names none of them.
MOST_KEPT = 6


@dataclass
class Sent:
    """Streamlit may drop any rerun's output, so changes count from the version that the browser named."""

    # By view and version. A content is never changed once it is here.
    contents: dict[str, dict[int, Any]] = field(default_factory=dict)
    count: int = 0
    held: Mapping[str, int] = field(default_factory=dict)
    # Those whose catalogue the browser has.
    languages: tuple[str, ...] = ()

    def confirm(self, holds: Mapping[str, Any]) -> None:
        self.held, self.languages = holds.get("versions", {}), tuple(holds.get("languages", ()))

    def next(self, view: str, content: Any) -> dict[str, Any]:
        known, base = self.contents.get(view, {}), self.held.get(view, 0)
        later = [version for version in known if version > base][-MOST_KEPT:]
        self.count += 1
        self.contents[view] = {each: known[each] for each in (base, *later) if each in known}
        self.contents[view][self.count] = content
        if base not in known:
            return {"version": self.count, "base": None, "changes": [((), content)]}
        changes = difference(known[base], content, keep_order=True)
        return {"version": self.count, "base": base, "changes": changes}
