// Draws each lesson in a view of its own, and reports whatever is wrong with its picture or with any slide.

window.startMeasuring = async () => {
  const { startView } = await import("lab/shell/view.js");
  const { default: mount } = await import("lab/sheet/walkthrough.js");
  const { top, width } = document.querySelector(".picture-room").getBoundingClientRect();
  const root = Object.assign(document.createElement("div"), { className: "lab" });
  root.style.width = `${width}px`;
  for (const other of document.body.children) other.style.display = "none";
  document.body.append(root);
  await Promise.all([...document.fonts].map((font) => font.load().catch(() => {})));

  let view = null;
  function show(content) {
    if (view) view.receive(JSON.parse(content));
    else view = startView(root, mount, JSON.parse(content));
  }

  const button = (label) => [...root.querySelectorAll("button")].find((each) => each.textContent === label);
  const isCut = (box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;

  function inspectTables(where, fault, seen) {
    // More rows than these scroll, behind a torn edge.
    for (const box of where.querySelectorAll("figure .scroller:not(:has(tr:nth-child(13)))"))
      if (isCut(box))
        fault(
          `${box.firstChild.ariaLabel} is cut by ${box.scrollWidth - box.clientWidth}×${box.scrollHeight - box.clientHeight} at ${getComputedStyle(box).fontSize}`,
        );
    for (const table of where.querySelectorAll("figure table[role=grid]")) {
      const name = table.dataset.quantity ?? table.dataset.operand;
      const cells = view.data.tables[name].axes.reduce((count, key) => count * view.data.axes[key].size, 1);
      const isWhole = table.querySelectorAll("[data-cell]").length === cells;
      if (!isWhole && !table.closest("figure").querySelector(".fold"))
        fault(`${name} is folded with no sign`);
      seen?.add(table.dataset.quantity);
    }
  }

  function inspectPicture(fault) {
    const picture = root.querySelector(".model-picture");
    inspectTables(picture, fault);
    const loss = picture.querySelector("[data-quantity=loss]").getBoundingClientRect();
    if (top + loss.bottom - picture.getBoundingClientRect().top > innerHeight)
      fault("the loss is out of view");
    const names = [...root.querySelectorAll("[data-quantity]")].map(({ dataset }) => dataset.quantity);
    if (new Set(names).size < names.length) fault("a quantity has two tables");
  }

  function inspectSlide(fault, seen) {
    const [slide, picture] = [".slide", ".slide-picture"].map((part) => root.querySelector(part));
    const frame = slide.getBoundingClientRect();
    if (isCut(slide) || isCut(picture)) fault(isCut(slide) ? "the slide is cut" : "the picture is cut");
    inspectTables(root, fault, seen);
    for (const part of slide.querySelectorAll(
      "text, p, .line, figcaption span, .fold, button:not(.copy, .line *)",
    )) {
      const { left, right, top, bottom } = part.getBoundingClientRect();
      if (left < frame.left - 1 || right > frame.right + 1 || top < frame.top - 1 || bottom > innerHeight)
        fault(`“${part.textContent.slice(0, 30)}” is off the slide`);
    }
    for (const part of slide.querySelectorAll(
      "tr > :last-child, text, p, .line, figcaption > *, .fold, button",
    ))
      if (parseFloat(getComputedStyle(part).fontSize) < 18) fault(`“${part.textContent}” is small`);
  }

  function pictures(contents) {
    const faults = [];
    for (const [name, content] of Object.entries(contents)) {
      show(content);
      inspectPicture((what) => faults.push(`${name}: ${what}`));
    }
    return faults;
  }

  function slides(contents) {
    // The app's font goes with the app. The live file lacks it too, and the system's is usually wider.
    document.body.replaceChildren(root);
    const faults = new Set();
    let count = 0;
    for (const [name, content] of Object.entries(contents)) {
      show(content);
      button("Present").click();
      const seen = new Set();
      for (let more = true; more; count++) {
        const { stage } = root.querySelector(".slide .stage").dataset;
        inspectSlide((what) => faults.add(`${name}, ${stage}: ${what}`), seen);
        more = !button("Next stage →").disabled;
        button("Next stage →").click();
      }
      for (const result of view.data.stages.flatMap((stage) => stage.results))
        if (!seen.has(result)) faults.add(`${name}: no slide has ${result}`);
      button("Leave (Esc)").click();
    }
    return { faults: [...faults], count };
  }

  return { pictures, slides };
};
