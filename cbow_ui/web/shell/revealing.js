// @ts-check
// The page stays hidden until it has settled, so that no cell moves from under a pointer.

// On a very slow link, a page that moves once is better than none.
const LONGEST_WAIT_MS = 3000;

/** The revision at which the work last came from the browser's store. It differs from the one before, but
 * not by anything that the person did. */
export const loaded = { revision: 0 };

/** Whether the font has come, and no view still shows the work from before `revision`.
 * @param {number} revision */
const hasSettled = (revision) =>
  document.fonts.status === "loaded" &&
  [...document.querySelectorAll(".lab")].every(
    (/** @type {any} */ root) => (root.view?.data.revision ?? revision) >= revision,
  );

/** Show the page once it has the restored work. Streamlit delivers the views one by one.
 * @param {number} revision */
export async function reveal(revision) {
  const { classList } = document.documentElement;
  const end = performance.now() + LONGEST_WAIT_MS;
  while (classList.contains("restoring") && !hasSettled(revision) && performance.now() < end)
    await new Promise(requestAnimationFrame);
  classList.remove("restoring");
}
