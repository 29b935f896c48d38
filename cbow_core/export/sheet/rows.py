"""How a stage's tables stand in rows that read as sums: `h · W_out → u`."""

from typing import Any

from cbow_core.calc.plan import Quantity


def working_rows(results: tuple[Quantity, ...]) -> list[list[dict[str, Any]]]:
    """A result continues the row that ends in its first operand; otherwise it starts its own."""
    rows: list[list[dict[str, Any]]] = []
    # A result without operands, such as y, is first shown where it is used.
    waiting = set()
    for before, result in zip((None, *results), results, strict=False):
        call = result.library
        if call and before and before.library and before.library.function is call.function:
            rows[-1].append({"name": result.name, "sign": "", "copy": False})  # a second result of one call
            continue
        if not (operands := result.made_from):
            waiting.add(result.name)
            continue
        items = [{"name": name, "sign": sign, "copy": name not in waiting} for sign, name in operands]
        waiting -= {name for _, name in operands}
        items.append({"name": result.name, "sign": "→", "copy": False})
        if rows and rows[-1][-1]["name"] == items[0]["name"]:
            rows[-1][-1]["sign"] = f"→ {items[0]['sign']}".strip()
            rows[-1] += items[1:]
        else:
            rows.append(items)
    return rows
