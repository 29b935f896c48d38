"""How each quantity is named and turned, in our notation and in that of the person's course."""

from functools import cache
from typing import Any

from cbow_core.calc.plan import Plan, Quantity


@cache
def quantities_content(plan: Plan, language: str) -> dict[str, Any]:
    return {
        name: {
            "symbol": quantity.symbol,
            "caption": quantity.caption.render(language),
            "axes": quantity.axes,
            "kind": quantity.kind,
            "purpose": quantity.naming.purpose,
            "editable": quantity.naming.editable and quantity.naming.editable._asdict(),
            "gradientOf": quantity.gradient_of,
            "turnsWith": _turns_with(plan, quantity),
        }
        for name, quantity in plan.quantities.items()
    }


def _turns_with(plan: Plan, quantity: Quantity) -> str | None:
    """The editable matrix that a table is laid out like: its gradient, say, or some of its rows."""
    if quantity.name in plan.changeable:
        return quantity.name if len(quantity.axes) == 2 else None
    for name in plan.changeable:
        axes = plan.quantities[name].axes
        if len(axes) == len(quantity.axes) == 2 and any(map(str.__eq__, axes, quantity.axes)):
            return name
    return None
