// The whole sheet: the picture, which shrinks to a strip as the page scrolls, and then every stage.

import { button, h, isTyping, scrollGently, toggle } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { keyStep } from "../shell/presenting.js";
import { applyUpdate } from "./last_update.js";
import { picture } from "./picture.js";
import { Sheet } from "./sheet.js";
import { Slides } from "./slides.js";
import { allStages, outcomeSection, stageSection } from "./stage.js";
import { goToStage, stageIndex } from "./stage_index.js";

// A stage is the one in view while its end is below this share of the window's height.
const READING_LINE = 0.4;
// The picture becomes a strip when no more than this many pixels of it are left in view.
const STRIP_HEIGHT = 110;

// Kept while the person visits other pages.
const state = { oneAtATime: false, stage: 0, hasOptions: false, opened: new Set() };

let wantedStage = null;

/** The next sheet to be drawn opens at the stage of this name. */
export function openAt(name) {
  wantedStage = name;
}

/**
 * What a page adds to the sheet, each a function that gives nodes:
 * - top: above everything; head: above the picture's panels; heading: what a slide has in its place;
 * - actions: more buttons beside Apply update; options: more of the options above the stages;
 * - map(sheet): stands in the place of the picture's map;
 * - preface: before the first stage; ending: after the last.
 */
export function wholeSheet(view, page) {
  const sheet = new Sheet(view);
  const slides = new Slides(view, page);
  const last = () => allStages(view.data).length - 1;
  // `height` is that of the whole picture, whose room is kept while it is a strip.
  const place = { inView: 0, height: 0, width: 0 };
  const set = (changes, target = state) => {
    Object.assign(target, changes);
    view.redraw();
  };

  function turn(by) {
    set({ stage: Math.min(Math.max(state.stage + by, 0), last()) });
    scrollGently(view.root.querySelector(".pager"), "nearest");
  }

  const sections = () => [...view.root.querySelectorAll(".stages .stage")];
  const wanted = view.data.stages.findIndex(({ name }) => name === wantedStage);
  wantedStage = null;
  if (wanted >= 0) {
    Object.assign(state, { oneAtATime: true, stage: wanted });
    requestAnimationFrame(() => goToStage(sections()[wanted]));
  }
  view.onData.push(() => (state.stage = Math.min(state.stage, last())));

  view.listen("keydown", (event) => {
    const scrolls = ["ArrowUp", "ArrowDown", " "].includes(event.key);
    const isBusy =
      isTyping(event) || event.target.closest?.("td, nav, [role=menu], [role=slider], [data-point]");
    if (slides.isOpen || !state.oneAtATime || isBusy || scrolls || !keyStep(event)) return;
    event.preventDefault();
    event.stopPropagation();
    turn(keyStep(event));
  });

  function followScrolling() {
    const room = view.root.querySelector(".picture-room");
    if (!room) return;
    const box = (element) => element.getBoundingClientRect();
    const { bottom, height, width } = box(room);
    const isStrip = bottom < parseFloat(getComputedStyle(room).scrollMarginTop) + STRIP_HEIGHT;
    const stages = sections();
    // The stage that the index led to is the one in view, however short it is, and even at the sheet's end.
    const led = stages.find((each) => each === document.activeElement);
    const inView =
      led && box(led).top > 0 && box(led).bottom < innerHeight
        ? stages.indexOf(led)
        : stages.slice(0, -1).filter((each) => box(each).bottom <= innerHeight * READING_LINE).length;
    // The strip transposes its tables, so it waits until a number that is being typed is finished.
    const changesShape = isStrip !== place.height > 0 && sheet.draft === null && !view.data.isMoving;
    if (changesShape && sheet.focused?.place.startsWith("picture ")) {
      sheet.focused = null;
      document.activeElement.blur();
    }
    if (changesShape) set({ height: isStrip ? height : 0, width, inView }, place);
    else if (inView !== place.inView || width !== place.width) set({ inView, width }, place);
  }
  view.listen("scroll", followScrolling);
  new ResizeObserver(() => requestAnimationFrame(followScrolling)).observe(view.root);

  const countOnShow = () => (state.oneAtATime ? state.stage : last()) + 1;

  const index = () =>
    sheet.remembered("index", [countOnShow(), place.inView], () =>
      stageIndex(allStages(view.data).slice(0, countOnShow()), place.inView, (inView) => {
        goToStage(sections()[inView]);
        set({ inView }, place);
      }),
    );

  function present() {
    slides.open(state.oneAtATime ? state.stage : 0);
    set({ height: 0 }, place);
  }

  const actions = () => [
    view.data.outcome && button(t("Apply update"), () => applyUpdate(view.data), { class: "primary" }),
    page.actions?.(),
    button(t("Present"), present),
  ];

  function options() {
    const { weights, quantities, inCourse } = view.data;
    const transposer = (name) =>
      weights[name].axes.length > 1 &&
      toggle(t("Transpose {name}", { name: quantities[name].symbol }), sheet.isTransposed(name), () =>
        sheet.transpose(name),
      );
    return h(
      "div.group.options",
      {},
      toggle(t("One stage at a time"), state.oneAtATime, () =>
        set({ oneAtATime: !state.oneAtATime, stage: 0 }),
      ),
      page.options?.(),
      Object.keys(weights).map(transposer),
      inCourse && h("span.hint", {}, t("Boxed symbols are your course's.")),
    );
  }

  const stage = (each, number, all) => [
    each.phase &&
      each.phase !== all[number - 1]?.phase &&
      all.at(-2)?.phase !== all[0].phase &&
      h("h2.phase", {}, each.phaseTitle),
    each === view.data.outcome
      ? outcomeSection(sheet, number + 1, page.ending?.())
      : stageSection(sheet, each, number + 1, state.opened),
  ];

  const pager = () =>
    h(
      "div.group.pager",
      {},
      button(t("← Back"), () => turn(-1), { disabled: state.stage === 0 }),
      h("span.count", {}, t("stage {number} of {count}", { number: state.stage + 1, count: last() + 1 })),
      button(t("Next stage →"), () => turn(1), { disabled: state.stage === last(), class: "primary" }),
    );

  // None of these changes in the course of a drag.
  let around;

  return () => {
    if (slides.isOpen) return slides.draw();
    const { data } = view;
    const isStrip = place.height > 0;
    if (!data.isMoving || !around)
      around = { top: page.top?.(), head: page.head(), preface: page.preface?.() };
    sheet.prepare();
    return h(
      "div.whole-sheet",
      {},
      h("div", {}, around.top),
      h(
        "div.picture-room",
        { style: isStrip && `height:${place.height}px;--width:${place.width}px` },
        picture(sheet, {
          shape: isStrip ? "strip" : "page",
          head: around.head,
          map: page.map,
          actions: actions(),
          index: index(),
        }),
      ),
      h(
        "div.stages-heading",
        {},
        h("h2", {}, t("Every number, stage by stage")),
        sheet.hasChanges && h("span.hint", {}, t("A corner mark shows each cell that has just changed.")),
        toggle(t("More ways to look"), state.hasOptions, () => set({ hasOptions: !state.hasOptions }), {
          class: "quiet disclosure",
        }),
      ),
      state.hasOptions && options(),
      h("div", {}, around.preface),
      h("div.stages", {}, allStages(data).map(stage).slice(0, countOnShow())),
      state.oneAtATime && pager(),
    );
  };
}
