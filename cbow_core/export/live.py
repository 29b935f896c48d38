"""The app's own sheet as one HTML file, in which the weights can be edited with no server."""

from typing import Any

from cbow_core.base import limits
from cbow_core.base.messages import InputError, msg
from cbow_core.export.packing import packed_page
from cbow_core.export.sheet.content import marks_content, sheet_content, stages_content
from cbow_core.export.sheet.example import example_in_view
from cbow_core.export.sheet.folding import axis_views
from cbow_core.export.sheet.program import has_whole_batch
from cbow_core.export.sheet.viewing import Viewing
from cbow_core.models.word2vec.conventions import variant_name
from cbow_core.models.word2vec.trace import Trace

_STYLES = (
    "controls/fields.css",
    "controls/example_bar.css",
    "sheet/table.css",
    "sheet/diagram.css",
    "sheet/sheet.css",
    "sheet/slides.css",
)
_RATE_FIELD = {"key": "learning_rate", "label": msg("Learning rate"), "dragsTo": limits.LEARNING_RATE}


def render(trace: Trace, language: str, decimals: int) -> str:
    if not has_whole_batch(trace):
        raise InputError(
            msg(
                "A batch of {count:,} is too large for a live sheet of this lesson. Choose a smaller batch.",
                count=len(trace.others) + 1,
            )
        )
    return packed_page(
        "sheet/alone.js", "default", _STYLES, content(trace, Viewing(language, decimals)), language
    )


def content(trace: Trace, viewing: Viewing) -> dict[str, Any]:
    """What web/sheet/alone.js needs."""
    lesson = trace.lesson
    stages = stages_content(trace, viewing, held=True)
    return {
        **sheet_content(trace, viewing, held=True),
        **stages,
        **marks_content(trace),
        # There is no Python to draw other negatives.
        "stages": [stage | {"drawn": None} for stage in stages["stages"]],
        "isAlone": True,
        "unfolded": _unfolded(trace),
        "example": example_in_view(lesson),
        "position": lesson.position,
        "variant": variant_name(lesson.architecture, lesson.objective),
        "rateField": _RATE_FIELD,
    }


def _unfolded(trace: Trace) -> dict[str, list[dict[str, Any]]]:
    """For each long axis, its views with each block open in turn, and at last folded."""

    def views(name: str, unfolded: dict[str, int]) -> dict[str, Any]:
        return {key: view for key, view in axis_views(trace, unfolded).items() if view["name"] == name}

    blocks = {view["name"]: view["fold"]["blocks"] for view in axis_views(trace, {}).values() if view["fold"]}
    return {
        name: [*(views(name, {name: block}) for block in range(count)), views(name, {})]
        for name, count in blocks.items()
    }
