"""A chart on the page, in the words of the tests."""

import itertools
from pathlib import Path

from tests.browser.expecting import expect

WORDS = "The words' vectors"


class Chart:
    def __init__(self, app, title=WORDS):
        self.page, self.box = app.page, app.page.get_by_role("figure", name=title)
        self.labels, self.ticks = self.box.locator(".label text"), self.box.locator(".xtick")
        self.box.locator(".modebar").wait_for()

    def read(self, function):
        """From Plotly's own element, once the marks are at rest."""
        expect(self.box.locator(".sketched")).to_have_count(0)
        return self.box.locator(".js-plotly-plot").evaluate(function)

    def points(self, uid="filled"):
        trace = self.read(f"graph => graph.data.find(({{ uid }}) => uid === '{uid}')")
        return list(zip(*(trace[axis] for axis in "xyz" if axis in trace), strict=True))

    def press(self, title):
        self.box.locator(f'.modebar-btn[data-title="{title}"]').click()

    def save(self, kind):
        with self.page.expect_download() as started:
            self.press(f"Download as {kind}")
        return Path(started.value.path()).read_bytes()

    def drag(self, start, end):
        """Between two places, as shares of the chart's width and height."""
        self.box.scroll_into_view_if_needed()
        area = self.box.bounding_box()
        start, end = (
            (area["x"] + x * area["width"], area["y"] + y * area["height"]) for x, y in (start, end)
        )
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=4)
        self.page.mouse.up()

    def boxes(self, selector):
        return self.box.locator(selector).evaluate_all(
            "all => all.map((each) => each.getBoundingClientRect().toJSON())"
        )

    def overlapping_labels(self):
        # A line of type is taller than its letters.
        return [
            (a, b)
            for a, b in itertools.combinations(self.boxes(".label text"), 2)
            if min(a["right"], b["right"]) > max(a["left"], b["left"]) and abs(a["top"] - b["top"]) < 12
        ]
