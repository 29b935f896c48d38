// @ts-check
// Whether a screen's goal is met, by the numbers on show and what the person has done.

/**
 * @typedef {object} Goal Beside its kind, it has the keys that its kind reads.
 * @property {string} kind
 * @property {number} [aim] What the loss or the distance must fall below.
 * @property {string} [name] A table.
 * @property {number[]} [rows]
 * @property {string} [word]
 * @property {number} [choice]
 *
 * @typedef {object} State
 * @property {Record<string, any>} data The figure's content.
 * @property {{ name: string, at: number[] } | null} [focused] The cell that was clicked.
 * @property {boolean} [hasPlayed]
 */

/** Between two points of the map. @param {State["data"]} data @param {string} name @param {number} a @param {number} b */
function distance({ evaluator }, name, a, b) {
  const gap = (/** @type {number} */ side) =>
    evaluator.value({ name, at: [a, side] }) - evaluator.value({ name, at: [b, side] });
  return Math.hypot(gap(0), gap(1));
}

/** @type {Record<string, (goal: Required<Goal>, state: State) => unknown>} */
const KINDS = {
  asked: (_, { data }) => data.best && data.sum !== data.examples[0],
  chosen: ({ choice }, { data }) => data.choices[choice].isChosen,
  largest: ({ name }, { data: { evaluator }, focused }) =>
    focused?.name === name && evaluator.value(focused) === Math.max(...evaluator.values(name)),
  loss: ({ aim }, { data }) => data.evaluator.value({ name: "loss", at: [] }) < aim,
  near: ({ name, rows: [a, b], aim }, { data }) => distance(data, name, a, b) < aim,
  played: (_, { hasPlayed }) => hasPlayed,
  target: ({ word }, { data }) => data.example.target === word,
};

/** @param {Goal} goal @param {State} state */
export const isMet = (goal, state) => Boolean(KINDS[goal.kind](/** @type {Required<Goal>} */ (goal), state));
