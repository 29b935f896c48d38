// @ts-check
// The parts of a sheet as last drawn. A hover or a key redraws little, and an edit what is in view first.

// How long after an edit the parts out of view begin to follow, one at a time.
const PAUSE_MS = 120;

export class DrawCache {
  /** @type {Map<string, { key: string, nodes: unknown, age: number }>} */
  #parts = new Map();
  /** @type {Set<string>} */
  #outOfView = new Set();
  #age = 0;
  // How many outdated parts out of view the next draw may take on.
  #allowance = 0;
  #timer = 0;
  /** @type {IntersectionObserver | undefined} */
  #watcher;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /** @template Nodes @param {string} part @param {string} key @param {() => Nodes} draw */
  recall(part, key, draw) {
    let known = this.#parts.get(part);
    const isOutdated = known?.age !== this.#age;
    if (known && isOutdated && this.#outOfView.has(part) && this.#allowance-- <= 0)
      this.#timer ||= this.#goOnIn(0);
    else if (isOutdated || known?.key !== key)
      this.#parts.set(part, (known = { key, nodes: draw(), age: this.#age }));
    return /** @type {Nodes} */ (known?.nodes);
  }

  forget() {
    this.#parts.clear();
  }

  /** The numbers have changed, and nothing else. */
  outdate() {
    this.#age++;
    this.#allowance = 0;
    clearTimeout(this.#timer);
    this.#timer = this.#goOnIn(PAUSE_MS);
  }

  /** Let the part that this element shows wait while it is out of view. @param {HTMLElement} element */
  watch(element) {
    this.#watcher ??= new IntersectionObserver((entries) => this.#see(entries));
    this.#watcher.observe(element);
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #see(entries) {
    for (const { target, isIntersecting } of entries) {
      const part = target.getAttribute("data-stage") ?? "";
      if (!target.isConnected) this.#watcher?.unobserve(target);
      if (isIntersecting || !target.isConnected) this.#outOfView.delete(part);
      else this.#outOfView.add(part);
    }
    if (this.#timer) this.redraw();
  }

  /** @param {number} milliseconds */
  #goOnIn(milliseconds) {
    return setTimeout(() => {
      [this.#timer, this.#allowance] = [0, 1];
      this.redraw();
    }, milliseconds);
  }
}
