// The weights stay in view while the stages scroll past.

import { diagram } from "./diagram.js";
import { button, h, isTyping, prefersStillness, symbol, toggle } from "../shell/dom.js";
import { exampleChips } from "../controls/example_bar.js";
import { explained, term } from "../shell/glossary.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";
import { keyStep, presentation } from "../shell/presenting.js";
import { Sheet } from "./sheet.js";
import { Slides } from "./slides.js";
import { goToStage, stageIndex } from "./stage_index.js";
import { outcomeSection, stageSection } from "./stage.js";
import { editingHint, lossLine, weightTables } from "./weights.js";

// A stage is the one in view while its end is below this share of the window's height.
const READING_LINE = 0.4;
const LONG_SHEET_WEIGHTS = 24;

// Kept while the person visits other pages.
const state = {
  oneAtATime: false,
  presenting: false,
  stage: 0,
  inView: 0,
  isScrolled: false,
  opened: new Set(),
};

let wantedStage = null;

/** The next sheet to be drawn opens at the stage of this name. */
export function openAt(name) {
  wantedStage = name;
}

/** `extras()` gives what a page adds: a `bar` on top, a `tool` among the tools, and a `preface` to the stages.
 * An `ending` closes the last stage. */
export function spread(view, extras, ending = () => null) {
  const sheet = new Sheet(view);
  const slides = new Slides(view, () => state.stage);
  const last = () => view.data.stages.length;
  const set = (changes) => {
    Object.assign(state, changes);
    view.redraw();
  };

  function turn(by) {
    const staysOnStage = state.presenting && slides.turn(by);
    const stage = staysOnStage ? state.stage : Math.min(Math.max(state.stage + by, 0), last());
    if (stage !== state.stage) slides.part = by < 0 ? -1 : 0;
    sheet.hovered = sheet.focused = null;
    set({ stage, inView: stage });
    if (state.presenting) view.root.querySelector("dialog").focus();
    else
      view.root
        .querySelector(".pager")
        .scrollIntoView({ block: "nearest", behavior: prefersStillness() ? "auto" : "smooth" });
  }

  const sectionAt = (index) => view.root.querySelectorAll(".stages .stage")[index];
  const wanted = view.data.stages.findIndex(({ name }) => name === wantedStage);
  wantedStage = null;
  if (wanted >= 0) {
    Object.assign(state, { oneAtATime: true, stage: wanted, inView: wanted });
    // The bar above the stages is measured only after the first frame.
    requestAnimationFrame(() => requestAnimationFrame(() => goToStage(sectionAt(wanted))));
  }

  view.onData.push((before) => {
    // After an update, the next example starts from its first stage.
    if (view.data.updates > before.updates) state.stage = slides.part = 0;
    state.stage = Math.min(state.stage, last());
  });

  view.listen("keydown", (event) => {
    const scrolls = ["ArrowUp", "ArrowDown", " "].includes(event.key);
    const busy = isTyping(event) || event.target.closest?.("td, nav, [role=menu]");
    const isForStages = state.presenting ? !isTyping(event) : state.oneAtATime && !busy && !scrolls;
    if (!isForStages || !keyStep(event)) return;
    event.preventDefault();
    event.stopPropagation();
    // A clicker has no other way to press the last slide's button.
    if (state.presenting && state.stage === last() && keyStep(event) > 0 && !event.repeat)
      send("apply_update");
    else turn(keyStep(event));
  });

  view.listen("scroll", () => {
    const sections = [...view.root.querySelectorAll(".stages .stage")];
    const index = view.root.querySelector(".stage-index");
    if (!index) return;
    const box = (element) => element.getBoundingClientRect();
    const { top } = box(index);
    // The stage that the index led to is the one in view, however short it is, and even at the sheet's end.
    const led = sections.find((each) => each === document.activeElement);
    const inView =
      led && box(led).top > top && box(led).bottom < innerHeight
        ? sections.indexOf(led)
        : sections.slice(0, -1).filter((each) => box(each).bottom <= innerHeight * READING_LINE).length;
    const isScrolled = box(index.nextElementSibling).top < top - 1;
    if (inView !== state.inView || isScrolled !== state.isScrolled) set({ inView, isScrolled });
  });

  const section = (index) =>
    index < last()
      ? stageSection(sheet, view.data.stages[index], index + 1, state.opened)
      : outcomeSection(sheet, index + 1, ending());
  const network = (index) =>
    sheet.remembered("network", index, () => diagram(view.data.network, { stage: view.data.stages[index] }));

  const pager = () =>
    h(
      "span.group.pager",
      {},
      button(t("← Back"), () => turn(-1), {
        disabled: state.stage === 0 && !(state.presenting && slides.part),
      }),
      h(
        "span.count",
        {},
        t("stage {number} of {count}", { number: state.stage + 1, count: last() + 1 }),
        state.presenting && h("span.part", {}, slides.count > 1 && ` (${slides.part + 1}/${slides.count})`),
      ),
      button(t("Next stage →"), () => turn(1), { disabled: state.stage === last(), class: "primary" }),
    );

  function present() {
    slides.part = 0;
    set({ presenting: true, stage: state.oneAtATime ? state.stage : 0 });
  }

  function tools(tool) {
    return h(
      "div.row.tools",
      {},
      tool,
      view.data.inCourse && h("span.hint", {}, t("Boxed symbols are your course's.")),
      h(
        "span.group.end",
        {},
        toggle(t("One stage at a time"), state.oneAtATime, () =>
          set({ oneAtATime: !state.oneAtATime, stage: 0, inView: 0 }),
        ),
        button(t("Present"), present),
      ),
    );
  }

  const countOnShow = () => (state.oneAtATime ? state.stage : last()) + 1;

  const index = () =>
    sheet.remembered("index", [countOnShow(), state.inView, state.isScrolled], () =>
      stageIndex([...view.data.stages, view.data.outcome].slice(0, countOnShow()), state, (inView) => {
        goToStage(sectionAt(inView));
        set({ inView });
      }),
    );

  function stages() {
    return Array.from({ length: countOnShow() }, (_, index) => {
      const [before, stage] = [view.data.stages[index - 1], view.data.stages[index]];
      const opensPhase = stage && stage.phase !== before?.phase;
      const follow = () => index !== state.inView && set({ inView: index });
      return h(
        "div",
        { onpointermove: follow, onfocusin: follow },
        opensPhase &&
          h(
            "h2.phase",
            {},
            stage.phaseTitle,
            index === 0 && h("small", {}, t("Point at any result to see where it comes from.")),
          ),
        section(index),
      );
    });
  }

  const presented = () =>
    presentation({
      top: [h("div.sentence", {}, exampleChips(view.data.example)), view.data.variant, pager()],
      content: slides.draw(),
      close: () => set({ presenting: false }),
    });

  return () => {
    const { data } = view;
    sheet.prepare();
    if (state.presenting) return presented();
    const { bar, tool, preface } = extras();
    const isLong =
      !state.oneAtATime && Object.values(data.weights).some(({ text }) => text.length >= LONG_SHEET_WEIGHTS);
    return h(
      "div",
      {},
      bar,
      h(
        "div.spread",
        {},
        h(
          "div.panel",
          {},
          h("h2.phase", {}, explained(t("Weights")), h("small", {}, term("colours", t("Cell colours")))),
          editingHint(),
          weightTables(sheet),
          lossLine(data),
          sheet.hasChanges && h("p.hint", {}, t("A corner mark shows each cell that has just changed.")),
          h("div.spare-room", {}, network(state.inView)),
        ),
        h(
          "div.stages",
          {},
          tools(tool),
          data.note && h("p.hint.credit", {}, symbol(data.note)),
          preface,
          index(),
          h("div", { class: isLong && "long" }, stages()),
          state.oneAtATime && pager(),
        ),
      ),
    );
  };
}
