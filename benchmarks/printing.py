"""The smallest type on a printed worksheet, in every variant. It needs Poppler's pdftohtml.

python -m benchmarks.printing [FOLDER_FOR_THE_PDFS]

Chromium prints each sheet and its key on A4. Type is measured in the PDF, so any shrinking to fit counts.
"""

import itertools
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from playwright.sync_api import sync_playwright

from benchmarks.serving import CHROMIUM_FLAGS, find_chromium
from cbow_core import Lesson
from cbow_core.checking.practice import MOST_OWN_WORDS, Size
from cbow_core.checking.series import Series
from cbow_core.marking.homework import Homework, answer_key, student_files

ZOOM = 3
OWN_TEXT = " ".join(f"wordnumber{number}" for number in range(MOST_OWN_WORDS))
INDICES = re.compile(r"\s*(in|out|hidden|new|rest|context|target|\S{1,2})?\s*")


def cases() -> Iterator[tuple[str, Series]]:
    objectives = ("softmax", "negative_sampling", "hierarchical_softmax")
    for architecture, objective in itertools.product(("cbow", "skipgram"), objectives):
        pair = {"architecture": architecture, "objective": objective}
        loaded = {**pair, "biases": "both", "activation": "relu", "batch": 3}
        name = f"{architecture}-{objective}"
        yield f"{name}-4", Series(0, Size(4), pair)
        yield f"{name}-8", Series(0, Size(8, 3, 2), pair)
        yield f"{name}-8-everything", Series(0, Size(8, 6, 3), loaded)
        yield f"{name}-20-everything", Series(0, like=Lesson(text=OWN_TEXT, dim=6, window=5, **loaded))


def smallest_type(pdf: Path) -> tuple[int, float, float]:
    """The pages, and in points the smallest type of words and numbers, and that of their indices."""
    command = ["pdftohtml", "-xml", "-stdout", "-i", "-zoom", str(ZOOM), str(pdf)]
    pages = ElementTree.fromstring(subprocess.run(command, capture_output=True, check=True).stdout)
    sizes = {font.get("id"): float(font.attrib["size"]) / ZOOM for font in pages.iter("fontspec")}
    texts = [("".join(text.itertext()), sizes[text.get("font")]) for text in pages.iter("text")]
    # Poppler sizes a lone sign of a formula by its ink, so that a minus would pass for 1 pt.
    texts = [(text, size) for text, size in texts if any(map(str.isalnum, text))]
    words = min(size for text, size in texts if not INDICES.fullmatch(text))
    return len(pages.findall("page")), words, min(size for _, size in texts)


def main(folder: Path) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS).new_page()
        for name, series in cases():
            homework, row = Homework(series), f"{name:46}"
            made = student_files(homework) | {"answer-key.html": answer_key(homework)}
            for document in ("worksheets", "answer-key"):
                page.set_content(made[f"{document}.html"].decode())
                page.pdf(path=(pdf := folder / f"{name}-{document}.pdf"), format="A4")
                row += "{:3} pages {:4.1f} pt, indices {:3.1f} pt  ".format(*smallest_type(pdf))
            print(row, flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch))
