"""Links and file names in the manual and in the source lead somewhere."""

import re

import pytest

from tests.support import ROOT

MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FILES = [
    path
    for folder in (
        "cbow_core",
        "cbow_ui",
        "pages",
        "benchmarks",
        "tools",
        "docs",
        "tests",
        ".ci",
        ".streamlit",
    )
    for path in (ROOT / folder).rglob("*")
    if "__pycache__" not in path.parts
] + list(ROOT.glob("*.*"))
SOURCE = [
    path for path in FILES if path.suffix in (".py", ".js", ".css") and ROOT / "tests" not in path.parents
]
# Files that belong to others.
FOREIGN = {"plotly.min.js", "beginner_source/nlp/word_embeddings_tutorial.py"}


def anchors(path):
    headings = re.findall(r"^#+ (.+)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", MANUAL, ids=lambda path: path.name)
def test_every_link_has_its_file_and_heading(page):
    for name, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not heading or heading in anchors(target), f"{name}#{heading}"


def test_every_page_of_the_manual_is_listed_in_the_readme():
    readme = MANUAL[0].read_text(encoding="utf-8")
    assert [page.name for page in MANUAL[1:] if f"](docs/{page.name}" not in readme] == []


def test_every_file_that_is_named_exists():
    paths = [path.as_posix() for path in FILES]
    missing = [
        (str(path.relative_to(ROOT)), name)
        for path in MANUAL + SOURCE
        for name in re.findall(
            r"(?<![\w/.}-])(?:\.\.?/)*(\w[\w/.-]*\.(?:py|js|css)|docs/[\w-]+\.md)\b(?![(.]\w)",
            path.read_text("utf-8"),
        )
        if name not in FOREIGN and not any(each.endswith("/" + name.removeprefix("lab/")) for each in paths)
    ]
    assert missing == []
