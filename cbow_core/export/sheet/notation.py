"""How each quantity is named and turned, in our notation and in that of the person's course."""

from functools import cache
from typing import Any

from cbow_core.calc.plan import Plan, Quantity
from cbow_core.lesson import Lesson
from cbow_core.lesson.courses import COURSES


@cache
def quantities_content(plan: Plan, language: str) -> dict[str, Any]:
    return {
        name: {
            "symbol": quantity.symbol,
            "caption": quantity.caption.render(language),
            "axes": quantity.axes,
            "kind": quantity.kind,
            "gradientOf": quantity.gradient_of,
            "turnsWith": _turns_with(plan, quantity),
        }
        for name, quantity in plan.quantities.items()
    }


def _turns_with(plan: Plan, quantity: Quantity) -> str | None:
    """The matrix of weights that a table is laid out like: its gradient, say, or some of its rows."""
    for name in plan.weights:
        axes = plan.quantities[name].axes
        if len(axes) == len(quantity.axes) == 2 and any(map(str.__eq__, axes, quantity.axes)):
            return name
    return None


def course_content(key: str, lesson: Lesson) -> dict[str, Any] | None:
    if not (course := COURSES.get(key)):
        return None
    return {
        "key": key,
        "title": course.title,
        "transposed": course.transposed,
        "symbols": dict(course.symbols_for(lesson)),
    }
