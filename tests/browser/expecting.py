"""Playwright's assertions, after a cheaper wait.

At each try that fails, Playwright describes the whole page for its error message. On our pages, that took
a third of the browser's time. It does not do so while it waits for an element, or for a list of texts.
"""

from contextlib import suppress

from playwright import sync_api

PATIENCE_MS = 20_000
sync_api.expect.set_options(timeout=PATIENCE_MS)

_OF_TEXT = ("to_have_text", "to_contain_text")
_OF_NO_ELEMENT = ("to_have_count", "to_be_hidden", "to_have_title")


class _Assertions:
    def __init__(self, subject):
        self._subject = subject

    def __getattr__(self, name):
        assertion = getattr(sync_api.expect(self._subject), name)

        def wait_and_assert(*expected, timeout=PATIENCE_MS, **options):
            with suppress(sync_api.TimeoutError, AssertionError):  # the assertion itself says it better
                if name in _OF_TEXT and not isinstance(expected[0], list):
                    assertion([*expected], timeout=timeout, **options)
                elif name not in _OF_TEXT + _OF_NO_ELEMENT:
                    state = "visible" if name == "to_be_visible" else "attached"
                    self._subject.first.wait_for(state=state, timeout=timeout)
            assertion(*expected, timeout=timeout, **options)

        return wait_and_assert


def expect(subject):
    return _Assertions(subject)
