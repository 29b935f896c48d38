"""What needs a browser's layout and focus, but no server: the live file and a notebook's output."""

import base64
from pathlib import Path

import pytest
import streamlit

from cbow_core import Lesson, preset, step
from cbow_core.export import FORMATS
from tests.browser.driving import App
from tests.browser.expecting import expect

TEXT = "my quick brown foxes jumped over the sleeping dog"
NINE_WORDS = Lesson(text=TEXT, dim=3, window=2, position=4, init="small", biases="both")


@pytest.fixture
def page(visitor):
    return visitor(reduced_motion="reduce").page


def the_apps_font():
    """Without it, the widths would be those of whatever font this machine has."""
    (font,) = Path(streamlit.__file__).parent.glob("static/static/media/SourceSans*Upright*")
    source = f"url(data:font/woff2;base64,{base64.b64encode(font.read_bytes()).decode()})"
    return f'<style>@font-face {{ font-family: "Source Sans"; font-weight: 100 900; src: {source} }}</style>'


def test_the_stage_index_takes_keys_and_nine_words_are_whole_on_a_laptop_or_else_show_their_cut(
    page, tmp_path
):
    app, file, keyboard = App(page, None), tmp_path / "live.html", page.keyboard
    file.write_bytes(FORMATS["live"].render(step(NINE_WORDS)) + the_apps_font().encode())
    page.goto(file.as_uri())
    page.add_style_tag(content=".stage { content-visibility: visible !important }")

    # The index is one stop for Tab, and the arrow keys go on from there.
    page.locator('.stage-index button:not([tabindex="-1"])').focus()
    for key in [*["ArrowRight"] * 8, "ArrowLeft", "Enter"]:
        keyboard.press(key)
    expect(page.locator('[data-stage="error"]')).to_be_focused()
    expect(page.locator(".stage-index [aria-current]")).to_have_text("8")
    for part in (page.locator(".stage-index [aria-current]"), app.cell("w_in", "8,2"), app.cell("loss")):
        expect(part).to_be_in_viewport(ratio=1)
    expect(page.locator('.scroller[data-cut]:not([data-cut=""])')).to_have_count(0)

    page.set_viewport_size({"width": 1024, "height": 560})
    box = page.locator('.scroller:has([data-quantity="w_out"])')
    expect(box).to_have_attribute("data-cut", "right")
    box.evaluate("box => box.scrollTo(box.scrollWidth, 0)")
    expect(box).to_have_attribute("data-cut", "left")


def test_each_output_of_a_notebook_is_live_by_itself_or_else_shows_its_tables(page):
    output = step(preset("i-love-learning"))._repr_html_()
    page.set_content(output * 2)
    first, second = (App(page.locator("iframe").nth(place).content_frame, None) for place in (0, 1))
    second.cell("w_in").click()
    page.keyboard.type("0.5\n")
    second.shows("h", "0,0", "0.55")
    first.shows("h", "0,0", "0.35")
    expect(page.locator("table")).to_have_count(0)

    page.evaluate("output => (document.body.innerHTML = output)", output)  # which runs no script
    expect(page.locator("td", has_text="1.1360").first).to_be_visible()
