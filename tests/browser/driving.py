"""What a person does in the app, in the words of the tests."""

import base64
import re
from functools import cached_property
from pathlib import Path

from cbow_core.lesson import links
from tests.browser.expecting import expect

LAPTOP = {"width": 1366, "height": 768}


def middle(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)


class App:
    def __init__(self, page, url, preset=None):
        """The first page that is opened shows `preset`, if there is one."""
        self.page, self.url, self.preset = page, url, preset

    @cached_property
    def devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def close_the_tab(self):
        """As the app sees it: the page goes, and then the tab's own storage."""
        self.page.goto(f"{self.url}/_stcore/health")
        self.page.evaluate("sessionStorage.clear()")

    def start_afresh(self):
        """Become another person, on a laptop that has stored nothing. Only the browser's caches stay."""
        page, context = self.page, self.page.context
        for other in set(context.pages) - {page}:
            other.close()
        page.unroute_all(behavior="ignoreErrors")
        context.set_offline(False)
        self.close_the_tab()
        stored = {"origin": page.evaluate("origin"), "storageTypes": "local_storage,indexeddb"}
        self.devtools.send("Storage.clearDataForOrigin", stored)
        self.devtools.detach()  # which ends its emulations
        del self.devtools
        page.emulate_media(media="null", color_scheme="light", reduced_motion="no-preference")
        page.set_viewport_size(LAPTOP)
        return self

    def on_a_phone(self, width=390, height=844):
        self.page.set_viewport_size(size := {"width": width, "height": height})
        self.devtools.send(
            "Emulation.setDeviceMetricsOverride", size | {"mobile": True, "deviceScaleFactor": 1}
        )
        self.devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
        return self

    def with_language(self, language):
        """The language that the browser prefers."""
        agent = self.page.evaluate("navigator.userAgent")
        self.devtools.send("Emulation.setUserAgentOverride", {"userAgent": agent, "acceptLanguage": language})
        return self

    def touch(self, kind, *points):
        points = [{"x": x, "y": y} for x, y in points]
        self.devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def tap(self, locator):
        self.touch("Start", middle(locator))
        self.touch("End")

    def frames(self, direction):
        """A list that gathers the websocket's messages that are "Sent" or "Received" from now on."""
        frames = []
        self.devtools.send("Network.enable")
        self.devtools.on(
            f"Network.webSocketFrame{direction}",
            lambda frame: frames.append(base64.b64decode(frame["response"]["payloadData"])),
        )
        return frames

    def open(self, path="", lesson=None):
        """Go to a page, with a Lesson in the link if one is given."""
        query = f"?lesson={links.pack(lesson)}" if lesson else ""
        preset, self.preset = self.preset, None
        if preset and not query and "?" not in path:
            query = f"?preset={preset}"
        self.page.goto(f"{self.url}/{path}{query}")
        self.page.locator(".lab :is(table, svg, .note)").first.wait_for(timeout=60_000)
        return self

    def go_to(self, title):
        bar = self.page.get_by_role("navigation").first
        link = bar.get_by_role("link", name=re.compile(f"^{title}$|the {title.lower()}$"))
        bar.wait_for()
        if not link.count():
            self.menu("Pages")
        link.last.click()

    def cell(self, quantity, cell="0,0"):
        return self.page.locator(f'[data-quantity="{quantity}"] [data-cell="{cell}"]')

    def set_cell(self, quantity, cell, text):
        self.cell(quantity, cell).click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.type(text)
        self.page.keyboard.press("Enter")

    def paste(self, quantity, cell, text):
        self.cell(quantity, cell).click()
        self.page.evaluate(
            """text => {
                const clipboardData = new DataTransfer();
                clipboardData.setData("text/plain", text);
                const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
                document.activeElement.dispatchEvent(event);
            }""",
            text,
        )

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def field(self, label):
        return self.page.locator(f':is(input, textarea)[aria-label="{label}"]:not([data-stale="true"] *)')

    def fill(self, label, text):
        self.field(label).fill(str(text))
        self.field(label).press("Enter")

    def choose(self, label, option):
        box = self.page.get_by_role("combobox", name=label)
        if box.evaluate("box => box.tagName") == "SELECT":
            box.select_option(label=option)
        else:
            box.click()
            self.page.get_by_role("option", name=option, exact=True).click()

    def menu(self, name):
        """Open or close Pages, Language, Model or Lessons, or one of Streamlit's menus by its key."""
        key = name.lower()
        self.page.locator(f'[popovertarget="{key}-menu"], .st-key-{key} button').first.click()

    def set(self, label, value):
        """Change one thing in the model's menu, and close it."""
        self.menu("Model")
        menu = self.page.locator("#model-menu")
        control = menu.get_by_label(label, exact=True)
        if control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(label=value)
        else:
            control.fill(str(value))
            control.press("Enter")
        self.menu("Model")

    def speak(self, language):
        self.menu("Language")
        self.press(language)

    def open_file(self, name, content):
        self.menu("Lessons")
        with self.page.expect_file_chooser() as chooser:
            self.press("Open a file…")
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})

    def link(self):
        """Copy the lesson's link. The Lessons menu stays open."""
        self.menu("Lessons")
        self.press("Copy a link to this lesson")
        return self.field("Link to this lesson").input_value()

    def download(self, name):
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name=name).click()
        return Path(started.value.path()).read_bytes()

    def upload(self, label, name, content):
        uploader = self.page.get_by_test_id("stFileUploader").filter(has_text=label)
        uploader.locator("input").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})

    @property
    def problem(self):
        return self.page.locator(".problem")

    def shows(self, quantity, cell, text):
        expect(self.cell(quantity, cell)).to_have_text(text)
