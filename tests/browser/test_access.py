import pytest
from playwright.sync_api import expect

from cbow_core import Lesson
from tests.browser.firefox import firefox
from tests.support import ROOT, program, require

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"


def serious_findings(page):
    # Measured while a cell is still flashing, contrast would be that of the flash.
    page.emulate_media(reduced_motion="reduce")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run('.lab', { resultTypes: ['violations'] })")["violations"]
    return [
        (each["id"], node["html"][:150], node["failureSummary"])
        for each in found
        if each["impact"] in ("serious", "critical")
        for node in each["nodes"][:2]
    ]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious_in_what_we_draw(visitor, scheme):
    require(AXE.exists(), "axe-core")
    app = visitor(color_scheme=scheme)
    app.open(lesson=Lesson(text="the cat sat", position=1, objective="negative_sampling"))
    app.page.get_by_role("button", name="Tokens: 3").click()
    app.press("What if…")
    app.cell("u").click()
    findings = serious_findings(app.page)
    for title, sign in [
        ("Training", ".heatmap"),
        ("Gradients", ".beside"),
        ("Check", '[data-quantity="h"]'),
        ("Real text", ".note"),
    ]:
        app.go_to(title)
        expect(app.page).to_have_title(f"{title} · CBOW Lab")
        app.page.locator(sign).first.wait_for()
        findings += serious_findings(app.page)
    assert findings == []


def test_the_sheet_works_by_keyboard_alone(app):
    app.open().button("Transpose W_in").focus()
    for key in ["Tab", "Tab", "9", "Enter"]:
        app.page.keyboard.press(key)
    app.shows("h", "0,0", "4.8")
    for _ in range(40):
        app.page.keyboard.press("Tab")
        if app.cell("u").evaluate("cell => cell === document.activeElement"):
            break
    app.page.keyboard.press("ArrowRight")
    expect(app.page.locator(".pointed")).to_have_text("u[love] = 4.8 × 0.1 + 0.6 × 0.5 = 0.78")
    for _ in range(40):
        app.page.keyboard.press("Shift+Tab")
        if app.button("Apply update").evaluate("button => button === document.activeElement"):
            break
    expect(app.button("Apply update")).to_be_focused()


def test_formulas_and_the_sheet_work_in_firefox(server, tmp_path):
    with firefox(program("firefox-esr", "firefox"), tmp_path) as browser:
        browser.open(server.url)
        browser.click('[data-quantity="w_in"] [data-cell="0,0"]')
        browser.type("0,5\t1/10\n")
        browser.wait_for("""document.querySelector('[data-quantity="h"] tbody').textContent === '0.550.5'""")
        browser.click('[data-quantity="u"] [data-cell="0,1"]')
        assert (
            browser.wait_for("document.querySelector('.pointed').textContent")
            == "u[love] = 0.55 × 0.1 + 0.5 × 0.5 = 0.305"
        )
        # A fraction that is really typeset has its numerator above its denominator.
        above, below = (
            f"document.querySelector('mfrac').children[{n}].getBoundingClientRect()" for n in (0, 1)
        )
        assert browser.wait_for(f"{above}.height > 0 && {above}.top + 10 < {below}.top")
