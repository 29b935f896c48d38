import subprocess

import pytest

from cbow_ui.shell import library
from tests.support import ROOT, program
from tests.ui.browser import Browser
from tests.ui.tabs import Tab


@pytest.fixture(autouse=True)
def published_first_lesson(monkeypatch):
    """These tests start from “I love learning”, whose numbers are published."""
    monkeypatch.setattr(library, "OPENING_PRESET", "i-love-learning")


@pytest.fixture(scope="session")
def node():
    command = [program("node"), ROOT / "tests" / "ui" / "browser.js"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        yield process
        process.stdin.close()


@pytest.fixture
def browser(node):
    return Browser(node)


@pytest.fixture
def tab():
    return Tab()
