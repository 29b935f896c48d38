from tests.browser.axe import AXE, serious_findings
from tests.browser.expecting import expect
from tests.browser.firefox import firefox
from tests.support import program, require


def tab_to(page, locator, key="Tab"):
    for _ in range(80):
        page.keyboard.press(key)
        if locator.evaluate("element => element.contains(document.activeElement)"):
            return
    raise AssertionError(f"{key} never reaches {locator}")


def test_the_keyboard_alone_will_do_and_axe_finds_nothing_serious(app):
    require(AXE.exists(), "axe-core")
    page, keyboard = app.open("?preset=i-love-learning").page, app.page.keyboard
    app.fill("Text", "I love learning maths")
    tab_to(page, page.get_by_role("slider", name="Example"))
    keyboard.press("Home")
    keyboard.press("ArrowRight")
    expect(page.get_by_text("example 2 of")).to_be_visible()
    tab_to(page, app.cell("w_in"))
    keyboard.type("9\n")
    app.shows("h", "0,0", "4.8")
    tab_to(page, app.cell("u"))
    keyboard.press("ArrowDown")
    expect(page.locator(".pointed")).to_have_text("u[love] = 4.8 × 0.1 + 0.6 × 0.5 = 0.78")
    tab_to(page, page.locator('[data-point="i"]'))
    keyboard.press("ArrowUp")
    app.shows("w_in", "0,1", "0.4")
    tab_to(page, app.button("Apply update"), "Shift+Tab")
    keyboard.press("Enter")
    expect(page.get_by_text("The error flows back")).to_be_visible()

    app.set("Objective", "Negative sampling")
    app.press("More ways to look")
    page.get_by_role("button", name="Tokens: 4").click()
    app.press("Choose the words")
    assert serious_findings(page) == []


def test_formulas_and_the_sheet_work_in_firefox(server, tmp_path):
    with firefox(program("firefox-esr", "firefox"), tmp_path) as browser:
        browser.open(f"{server.url}/?preset=i-love-learning")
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
