"""What a newcomer sees before scrolling: few controls, the numbers that matter, and one language."""

from cbow_core.base.messages import catalogue
from tests.browser.axe import serious_findings
from tests.browser.expecting import expect

MOST_CONTROLS = {"Walkthrough": 16, "Training": 16, "Gradients": 18, "Check": 14}
SIGNS = {
    "Walkthrough": '[data-point="milk"]',
    "Training": ".player .scatterlayer .point",
    "Gradients": ".gradients .scatterlayer .point",
    "Check": '.check [data-quantity="h"]',
}
CONTROL = """button, input, select, textarea, summary, [role=button], [role=tab], [role=combobox],
    [role=radio], [role=switch], [role=checkbox], [role=slider]"""
# Links, cells, the map's points and the glossary's words are content.
NAMES_IN_VIEW = """(controls, selector) => controls.flatMap((control) => {
    if (control.parentElement.closest(selector)) return [];
    if (control.closest("a[href], [data-quantity], [data-point], .term")) return [];
    const { width, top, bottom } = control.getBoundingClientRect();
    const isInView = width > 1 && bottom > 0 && top < innerHeight;
    const isShown = control.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    return isInView && isShown ? [control.ariaLabel ?? control.textContent] : [];
})"""
VI = catalogue("vi")


def assert_few_controls(app, title):
    expect(app.page.locator(SIGNS[title]).first).to_be_visible()
    expect(app.page.locator('[data-stale="true"]')).to_have_count(0)  # what is left of the page before
    names = app.page.locator(CONTROL).evaluate_all(NAMES_IN_VIEW, CONTROL)
    assert {"Text", "Dimension", "Lessons", "Undo"} <= set(names)
    assert len(names) <= MOST_CONTROLS[title], names


def test_the_first_screens_have_few_controls_before_and_after_some_work(app):
    app.open("?")
    loss = app.page.locator('[data-quantity="loss"]').first
    # h = (0.6, 0.5), so u = (−0.18, −0.19, 0.5, 0.72, 0.22), and log Σ exp(u) − 0.5 = 1.3888.
    expect(loss).to_contain_text("1.3888")
    expect(loss).to_be_in_viewport(ratio=1)
    for title in reversed(MOST_CONTROLS):
        app.go_to(title)
        assert_few_controls(app, title)
    expect(app.button("Undo")).to_be_disabled()

    app.set_cell("w_in", "1,0", "0.5")
    app.press("Apply update")
    app.set_cell("w_in", "1,1", "0.7")
    app.press("Undo")
    expect(app.button("Redo")).to_be_enabled()
    expect(loss).to_be_in_viewport(ratio=1)
    for title in MOST_CONTROLS:
        app.go_to(title)
        assert_few_controls(app, title)
        # test_access.py has the Walkthrough, with more of it open.
        assert title == "Walkthrough" or serious_findings(app.page) == []

    app.menu("Language")
    with app.page.expect_navigation():
        app.press("Dark")
    expect(app.page.get_by_role("navigation").first).to_have_css("background-color", "rgb(21, 23, 28)")


def test_a_vietnamese_phone_shows_h_fits_its_width_and_has_none_of_streamlits_english(app):
    page = app.on_a_phone().with_language("vi").page
    expect(app.open("?").cell("h").first).to_be_in_viewport(ratio=1)
    for title in ("Walkthrough", "Training", "Gradients", "Check", "Teach"):
        app.go_to(VI.get(title, title))
        expect(page.locator(SIGNS.get(title, "iframe")).first).to_be_attached()
        expect(page).to_have_title(f"{VI.get(title, title)} · CBOW Lab")
        expect(page.locator("#pages-menu")).to_be_hidden()
        assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390, title
        assert page.get_by_role("navigation").first.evaluate("bar => bar.scrollWidth") <= 390, title
        if title == "Check":
            words, count = (page.locator(f".text-window {part}") for part in (".scroller", ".count"))
            expect(count).to_be_visible()
            assert count.bounding_box()["y"] > words.bounding_box()["y"] + words.bounding_box()["height"] / 2
    assert page.frame_locator(".student-page iframe").locator("dd").first.bounding_box()["width"] > 120

    too_large = {"name": "Upload", "mimeType": "text/csv", "buffer": b"x" * 3_000_000}
    page.locator("[type=file]").first.set_input_files(too_large)
    expect(page.get_by_test_id("stFileChipName")).to_have_text("Upload")
    expect(page.get_by_test_id("stFileChip").get_by_role("alert")).to_contain_text("2 MB")
    page.get_by_test_id("stFileChip").get_by_role("button").click()
    page.get_by_role("spinbutton").first.fill("9999")
    page.keyboard.press("Enter")
    page.get_by_test_id("stTextInput").locator("input").first.fill("typing")
    expect(page.get_by_test_id("InputInstructions").last).to_contain_text("Enter")
    words = page.locator("body").aria_snapshot()
    english = ("Upload", "per file", "to apply", "Main menu", "Increment", "allowed range", "Error", '"Open"')
    assert [each for each in english if each in words] == []
    fonts = page.evaluate(
        "[...document.fonts].filter((font) => font.status !== 'unloaded').map((font) => font.family)"
    )
    assert set(fonts) == {"Source Sans"}
