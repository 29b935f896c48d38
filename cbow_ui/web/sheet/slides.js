// Present: the picture with one stage lit, beside that stage, folded or split until a room can read it.

import { button, h, isTyping, markCuts, patch, toggle } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";
import { keyStep, presentation } from "../shell/presenting.js";
import { diagram } from "./diagram.js";
import { filledTables } from "./filling.js";
import { narrowed } from "./folding.js";
import { batchTable } from "./listing.js";
import { picture } from "./picture.js";
import { Sheet } from "./sheet.js";
import { folds, pieces } from "./slide_plan.js";
import { allStages, drawAgain, outcomeBody, remarks, stageHeading, stageTables } from "./stage.js";

const FONT_SIZES = [18, 20, 22, 24, 26, 29, 32, 36, 40, 45];
const LARGEST_FONT_PER_HEIGHT = 1 / 24;
// How large the picture's font is, and how many words and dimensions it keeps, from the best to the last resort.
const PICTURE_FITS = [
  ...[24, 21, 18, 16].map((fontSize) => ({ fontSize, words: 12, dimensions: 3 })),
  ...[8, 6].flatMap((words) => [3, 2].map((dimensions) => ({ fontSize: 16, words, dimensions }))),
  ...[15, 14, 13].map((fontSize) => ({ fontSize, words: fontSize - 10, dimensions: 2 })),
];

const isCut = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
const fits = (box) => ![box, ...box.querySelectorAll(".scroller")].some(isCut);

/** A sheet of a view's data with fewer rows and columns. What it leaves out can be paged through. */
class NarrowSheet extends Sheet {
  #most = [Infinity, Infinity];
  #blocks = {};
  #made = null;

  constructor(view) {
    super(view, { isPassive: true });
  }

  get data() {
    const { data } = this.view;
    if (this.#made?.from !== data) {
      const narrow = { ...data, axes: {} };
      for (const [name, axis] of Object.entries(data.axes))
        narrow.axes[name] = narrowed(axis, this.#most[Number(axis.isNumbered)], this.#blocks[name]);
      this.#made = {
        from: data,
        data: { ...narrow, ...filledTables(narrow, data.evaluator, data.outdated) },
      };
    }
    return this.#made.data;
  }

  /** Keep so many places along each axis of words, and along each numbered one. */
  narrow(words, numbered = words) {
    if (String(this.#most) === String([words, numbered])) return;
    this.#most = [words, numbered];
    this.fold();
  }

  fold(blocks = {}) {
    [this.#blocks, this.#made] = [blocks, null];
    this.cache.forget();
  }

  unfold(axis, block) {
    this.fold({ ...this.#blocks, [axis]: block });
    this.redraw();
  }
}

export class Slides {
  isOpen = false;
  #stage = 0;
  /** Which of the stage's slides is on show; −1 is the last, however many there turn out to be. */
  #part = 0;
  #count = 1;
  #most = Infinity;
  // What the slide was last fitted for, and whether the picture fits beside it. Null until they are tried.
  #fitted = null;
  #pictureFits = null;
  #asides = new Set();

  /** `page` is as for `wholeSheet`. */
  constructor(view, page) {
    Object.assign(this, { view, page, sheet: new NarrowSheet(view), pictureSheet: new NarrowSheet(view) });
    view.onData.push((before) => {
      if (before.lessonId !== view.data.lessonId || before.position !== view.data.position)
        this.#stage = this.#part = 0;
      this.#stage = Math.min(this.#stage, this.#last);
      if (!view.data.isMoving) this.#refit();
    });
    view.afterDraw.push(() => this.#fit());
    view.listen("keydown", (event) => {
      if (!this.isOpen || isTyping(event) || event.target.closest?.("[role=slider]") || !keyStep(event))
        return;
      event.preventDefault();
      event.stopPropagation();
      this.#turn(keyStep(event));
    });
    const resized = () => {
      this.#refit();
      if (this.isOpen) view.redraw();
    };
    view.listen("resize", resized, window);
    view.listen("loadingdone", resized, document.fonts);
  }

  get #last() {
    return allStages(this.view.data).length - 1;
  }

  open(stage) {
    [this.isOpen, this.#stage, this.#part] = [true, stage, 0];
    this.#refit();
  }

  #refit() {
    this.#fitted = this.#pictureFits = null;
  }

  /** Go to the next or the previous slide. Past either end, nothing happens. */
  #turn(by) {
    const [part, stage] = [this.#part + by, this.#stage + by];
    if (part >= 0 && part < this.#count) this.#part = part;
    else if (stage >= 0 && stage <= this.#last) [this.#stage, this.#part] = [stage, by < 0 ? -1 : 0];
    this.sheet.hovered = this.sheet.focused = null;
    this.sheet.fold();
    this.view.redraw();
    this.view.root.querySelector("dialog").focus();
  }

  draw() {
    const close = () => {
      this.isOpen = false;
      this.view.redraw();
    };
    const [isFirst, isLast] = [
      this.#stage + this.#part === 0,
      this.#stage === this.#last && this.#part >= this.#count - 1,
    ];
    const { previous, next } = this.view.data.lessonsAround ?? {};
    const opener = (label, { id }, attributes) =>
      button(label, () => send("open_lesson", { id }), attributes);
    const pager = h(
      "span.group.pager",
      {},
      (isFirst && previous && opener(t("← Lesson: {title}", previous), previous)) ||
        button(t("← Back"), () => this.#turn(-1), { disabled: isFirst }),
      h(
        "span.count",
        {},
        t("stage {number} of {count}", { number: this.#stage + 1, count: this.#last + 1 }),
        h("span.part", {}, this.#count > 1 && ` (${this.#part + 1}/${this.#count})`),
      ),
      (isLast && next && opener(t("Next lesson: {title} →", next), next, { class: "primary" })) ||
        button(t("Next stage →"), () => this.#turn(1), { disabled: isLast, class: "primary" }),
    );
    return presentation({
      top: [h("div.slide-subject", {}, this.page.heading()), pager],
      beside: h("div.slide-picture", {}, this.#picture()),
      content: this.#section(),
      close,
    });
  }

  #picture() {
    const { pictureSheet: sheet } = this;
    const { concerns, results } = sheet.data.stages[this.#stage] ?? {};
    sheet.prepare();
    return picture(sheet, { shape: "column", lit: concerns, copies: results });
  }

  #section() {
    const { data } = this.view;
    const stage = data.stages[this.#stage];
    const name = stage?.name ?? "outcome";
    const body = stage ? this.#body(stage) : outcomeBody(data, this.page.actions?.());
    return h(
      "section.stage",
      { "data-stage": name, key: name },
      stageHeading(stage ?? data.outcome, this.#stage + 1),
      body,
    );
  }

  #body(stage) {
    const { sheet } = this;
    const parts = this.#count > 1 ? pieces(this.#whole(stage)) : [this.#whole(stage)];
    const piece = parts[this.#part] ?? parts.at(-1);
    const flipAside = () => {
      if (!this.#asides.delete(stage.name)) this.#asides.add(stage.name);
      this.#part = 0;
      this.view.redraw();
    };
    sheet.narrow(this.#most);
    sheet.prepare();
    return [
      piece.diagram && diagram(piece.diagram, { fluid: true }),
      piece.members && batchTable(piece.members, sheet.data, this.#most),
      stageTables(sheet, stage.name, piece.rows),
      remarks(piece),
      piece.drawn && h("div.draw", {}, drawAgain()),
      stage.aside.length > 0 &&
        h("div", {}, toggle(stage.asideTitle, this.#asides.has(stage.name), flipAside, { class: "quiet" })),
    ];
  }

  /** An aside is another way to the same end, so it takes the stage's place. */
  #whole(stage) {
    return this.#asides.has(stage.name) ? { ...stage, rows: stage.asideRows } : stage;
  }

  /** Fit whatever shows something new: the picture, and then the whole stage if it can, else one piece of it. */
  #fit() {
    const slide = this.view.root.querySelector(".slide");
    const subject = () => `${this.#stage} ${this.#part} ${[...this.#asides]}`;
    if (!slide || this.#fitted === subject()) return;
    const beside = this.view.root.querySelector(".slide-picture");
    beside.removeAttribute("data-hidden");
    this.#pictureFits ??= this.#fitPicture(beside);
    beside.toggleAttribute("data-hidden", !this.#pictureFits);
    const { data } = this.view;
    const stage = data.stages[this.#stage];
    const whole = stage ? this.#whole(stage) : { rows: [] };
    const parts = pieces(whole);
    this.#count = 1;
    if (!this.#tryEach(slide, folds(whole, data, parts.length > 1))) this.#count = parts.length;
    this.#part = this.#part < 0 ? this.#count - 1 : Math.min(this.#part, this.#count - 1);
    const fitPart = () => this.#tryEach(slide, folds(parts[this.#part], data, false));
    // As a last resort, the picture gives its room to the stage.
    if (this.#count > 1 && !fitPart()) {
      beside.toggleAttribute("data-hidden", true);
      fitPart();
    }
    this.#fitted = subject();
    markCuts(slide);
    this.view.redraw();
  }

  #fitPicture(box) {
    // Trying a fold would take the focus from a cell that is being edited.
    if (this.pictureSheet.focused) return true;
    return PICTURE_FITS.some(({ fontSize, words, dimensions }) => {
      box.style.fontSize = `${fontSize}px`;
      this.pictureSheet.narrow(words, dimensions);
      patch(box, [this.#picture()]);
      return fits(box);
    });
  }

  /** Take the first fold that fits, in the largest font that it can have; failing all, the last. */
  #tryEach(slide, candidates) {
    const fitsAt = (size) => {
      slide.style.fontSize = `${size}px`;
      return fits(slide);
    };
    const [smallest, ...larger] = FONT_SIZES;
    return candidates.some((most) => {
      this.#most = most;
      patch(slide, [this.#section()]);
      if (!fitsAt(smallest)) return false;
      // A larger font takes at least proportionally more height, which rules most sizes out untried.
      const largest = Math.min(
        (smallest * slide.clientHeight) / slide.firstChild.offsetHeight,
        innerHeight * LARGEST_FONT_PER_HEIGHT,
      );
      return larger.findLast((size) => size <= largest && fitsAt(size)) ?? fitsAt(smallest);
    });
  }
}
