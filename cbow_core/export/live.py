"""The app's own sheet as one HTML file, in which the inputs can be edited with no server."""

from cbow_core.base.messages import InputError, msg
from cbow_core.calc.calculation import Calculation
from cbow_core.export.packing import packed_page
from cbow_core.export.sheet.content import Viewing, whole_content

_STYLES = tuple(
    f"sheet/{name}.css" for name in ("table", "diagram", "sheet", "word_map", "picture", "slides")
)


def render(calculation: Calculation, language: str, decimals: int) -> str:
    if calculation.other_inputs is None:
        raise InputError(
            msg(
                "A batch of {count:,} is too large for a live sheet of this lesson. Choose a smaller batch.",
                count=len(calculation.batch),
            )
        )
    content = whole_content(calculation, Viewing(language, decimals))
    # Only Python can draw at random again.
    content |= {"stages": [stage | {"drawn": None} for stage in content["stages"]], "isAlone": True}
    return packed_page("sheet/alone.js", "default", _STYLES, content, language)
