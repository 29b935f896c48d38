"""What the page relies on in Streamlit's own scripts."""

import re
from pathlib import Path

import streamlit

from cbow_core.export.bundle import WEB_FOLDER


def test_streamlit_still_has_the_elements_that_our_scripts_and_styles_name():
    scripts = Path(streamlit.__file__).parent.glob("static/static/js/*.js")
    frontend = "".join(path.read_text(encoding="utf-8") for path in scripts)
    internal = re.compile(r"\bst[A-Z]\w+|data-stale|data-test-[a-z-]+")
    named = {path.name: set(internal.findall(path.read_text("utf-8"))) for path in WEB_FOLDER.glob("*/*.*")}
    assert {name for name, names in named.items() if names} == {
        "frame.css",
        "network.js",
        "navigation.js",
        "streamlit_words.js",
    }
    names = set().union(*named.values())
    assert [name for name in names if not re.search(rf"{name}(?<=[\"'`]{name})[\"'` -]", frontend)] == []
