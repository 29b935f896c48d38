import subprocess

import pytest
from streamlit.components.v2.component_manager import BidiComponentManager

from cbow_ui.shell import library
from tests.support import ROOT, program
from tests.ui.browser import Browser
from tests.ui.tabs import Tab


@pytest.fixture(autouse=True)
def published_first_lesson(monkeypatch):
    """These tests start from “I love learning”, whose numbers are published."""
    monkeypatch.setattr(library, "OPENING_PRESET", "i-love-learning")


@pytest.fixture(autouse=True)
def no_installed_components(monkeypatch):
    """Each AppTest would search every installed package for components, and ours are in none."""
    monkeypatch.setattr(BidiComponentManager, "discover_and_register_components", lambda *_, **__: None)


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
