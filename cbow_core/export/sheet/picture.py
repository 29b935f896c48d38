"""What web/sheet/picture.js needs to draw a Plan as one picture."""

from functools import cache
from typing import Any

from cbow_core.base.messages import msg
from cbow_core.calc.cells import Cell
from cbow_core.calc.picture import Panel, Picture, Table
from cbow_core.calc.plan import Plan, Stage
from cbow_core.export.sheet.program import pattern_parts


@cache
def picture_content(plan: Plan) -> dict[str, Any]:
    picture: Picture = plan.picture or _inputs_and_result(plan)

    def table(each: Table) -> dict[str, Any]:
        ids = each.picked_by
        picks = ids and {"ids": ids, "axis": _picked_axis(plan, each.name, ids)}
        return {"name": each.name, "sign": each.sign, "bars": each.bars, "picks": picks}

    panels = [
        {
            "title": panel.title,
            "sign": panel.sign,
            "tables": list(map(table, panel.tables)),
            "onTheWayBack": panel.on_the_way_back,
            "error": panel.error,
        }
        for panel in picture.panels
    ]
    return {"caption": picture.caption, "panels": panels, "map": picture.map and vars(picture.map)}


def _inputs_and_result(plan: Plan) -> Picture:
    """For a model that declares no picture: each table that can be edited, and the last table made."""
    inputs = [plan.quantities[name] for name in plan.editable if plan.quantities[name].axes]
    panels = [Panel(each.caption, (Table(each.name),), " ") for each in inputs]
    results = [each for stage in plan.stages for each in stage.results if each.axes]
    return Picture((*panels, *(Panel(msg("Result"), (Table(each.name),)) for each in results[-1:])))


def _picked_axis(plan: Plan, name: str, ids: str) -> str:
    """The axis of a table that a list of ids counts along."""
    reads = (part for part in pattern_parts(plan) if isinstance(part, Cell) and part.name == name)
    return next(cell.via[0] for cell in reads if cell.via and cell.via[1].name == ids)


def concerned(plan: Plan, stage: Stage) -> list[str]:
    """The quantities that a stage uses, makes, finds the gradient of, or updates."""
    names = [each.name for each in (*plan.operands(stage.results), *stage.results)]
    names += [each.naming.with_respect_to or each.naming.updates or "" for each in stage.results]
    return [name for name in dict.fromkeys(names) if name]
