// @ts-check
// The part of the lesson bar that an edit can change. It comes with every answer, and the rest of the bar does not.

/**
 * @typedef {object} BarNews
 * @property {{ undo: boolean, redo: boolean, restore: boolean }} can
 * @property {{ id: string, name: string, isOpen: boolean, isPreview: boolean }[]} listed In the Lessons menu.
 */

export const barNews = { latest: /** @type {BarNews | null} */ (null), onChange() {} };

/** @param {BarNews} news */
export function tellBar(news) {
  if (JSON.stringify(news) === JSON.stringify(barNews.latest)) return;
  barNews.latest = news;
  barNews.onChange();
}
