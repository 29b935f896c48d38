// @ts-check
// The outlines round a picture's picked rows, and the curves that lead from them to the next panel.
// They are drawn from where the browser has put the cells.

import { h, patch } from "../shell/dom.js";

/** @typedef {{ left: number, right: number, top: number, bottom: number }} Box */

/** The box round some cells, as far as they are in view in their table.
 * @param {Element[]} cells @param {DOMRect} origin @returns {Box | null} */
function boxAround(cells, origin) {
  const boxes = [cells[0], cells[cells.length - 1], cells[0].closest(".scroller") ?? cells[0]];
  const [first, last, view] = boxes.map((each) => each.getBoundingClientRect());
  const headings = cells[0].closest("table")?.querySelector("thead")?.getBoundingClientRect().bottom ?? 0;
  const box = {
    left: Math.max(first.left, view.left) - origin.left,
    right: Math.min(last.right, view.right) - origin.left,
    top: Math.max(first.top, view.top, headings) - origin.top,
    bottom: Math.min(last.bottom, view.bottom) - origin.top,
  };
  return box.left < box.right && box.top < box.bottom ? box : null;
}

/** @param {Box} from @param {Box} to */
function curve(from, to) {
  const [y1, y2] = [from, to].map(({ top, bottom }) => (top + bottom) / 2);
  const middle = (from.right + to.left) / 2;
  return `M${from.right} ${y1}C${middle} ${y1} ${middle} ${y2} ${to.left - 3} ${y2}`;
}

/** @param {SVGElement} layer It lies over the panels, whose picked cells carry `data-pick="PLACE ROLE"`. */
export function drawOutlines(layer) {
  const origin = layer.getBoundingClientRect();
  const panels = [...(layer.parentElement?.querySelectorAll(".picture-panel") ?? [])];
  const shapes = panels.flatMap((panel, index) => {
    const picked = [...panel.querySelectorAll("[data-pick]")];
    const pickOf = (/** @type {Element} */ cell) => cell.getAttribute("data-pick") ?? "";
    const next = panels[index + 1]?.matches(".gathers") ? panels[index + 1].querySelector("table") : null;
    const parts = next ? [...next.querySelectorAll("td[data-cell]")] : [];
    const goal = parts.length ? boxAround(parts, origin) : null;
    const areRows = panel.querySelector("[data-picks=rows]");
    return [...new Set(picked.map(pickOf))].flatMap((pick) => {
      const box = boxAround(
        picked.filter((cell) => pickOf(cell) === pick),
        origin,
      );
      if (!box) return [];
      const { left, right, top, bottom } = box;
      return h(
        "g",
        { class: pick.split(" ")[1] },
        h("rect", { x: left, y: top, width: right - left, height: bottom - top, rx: 4 }),
        goal && areRows && h("path", { d: curve(box, goal) }),
      );
    });
  });
  patch(layer, shapes);
}
