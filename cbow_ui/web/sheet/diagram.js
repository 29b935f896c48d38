import { h } from "../shell/dom.js";

// In ems, from the node.
const LABEL_PLACES = {
  left: [-0.9, 0.3, "end"],
  right: [0.9, 0.3, "start"],
  above: [0, -0.8, "middle"],
  below: [0, 1.5, "middle"],
};
const LINE_HEIGHT = 1.2;

/**
 * Nodes and links.
 * A `fluid` diagram keeps its font size, and moves its nodes closer together where room is short.
 */
export function diagram({ title, width, height, nodes, links }, { fluid } = {}) {
  const across = (x) => `${(100 * x) / width}%`;
  const down = (y) => `${(100 * y) / height}%`;
  const text = ({ x, y }, [dx, dy, anchor], content, attributes) =>
    h(
      "text",
      { x: across(x), y: down(y), dx: `${dx}em`, dy: `${dy}em`, "text-anchor": anchor, ...attributes },
      content,
    );

  const link = (each) => {
    const [start, end] = [nodes[each.start], nodes[each.end]];
    const middle = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 };
    const hasValue = each.value && (each.role || !fluid);
    return h(
      "g.link",
      { class: each.role },
      h("line", { x1: across(start.x), y1: down(start.y), x2: across(end.x), y2: down(end.y) }),
      each.label &&
        text(
          middle,
          end.x < start.x ? [-0.6, -0.25, "end"] : [0.6, -0.25, "start"],
          hasValue ? `${each.label} (${each.value})` : each.label,
        ),
    );
  };

  const node = (each) => {
    const [dx, dy, anchor] = LABEL_PLACES[each.side];
    return h(
      "g.node",
      { class: each.role },
      h("circle", { cx: across(each.x), cy: down(each.y), r: 6.5 }),
      text(each, [dx, dy, anchor], each.label),
      each.value && text(each, [dx, dy + LINE_HEIGHT, anchor], each.value, { class: "value" }),
    );
  };

  const attributes = {
    viewBox: !fluid && `0 0 ${width} ${height}`,
    role: "img",
    "aria-label": title,
    class: fluid && "fluid",
    style: `--width:${width};--height:${height}`,
  };
  return h("svg.diagram", attributes, links.map(link), nodes.map(node));
}
