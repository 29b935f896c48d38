"""What several test modules share."""

import io
import itertools
import json
import os
import shutil
import socket
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args
from unittest import mock

import pytest
from hypothesis import strategies as st

from cbow_core import Lesson, cli
from cbow_core.lesson import Activation
from cbow_core.lesson.parameters import Biases

ROOT = Path(__file__).parents[1]

# Published hand calculations; each names its source.
PUBLISHED = {
    path.stem: json.loads(path.read_text(encoding="utf-8"))
    for path in sorted((ROOT / "tests" / "published").glob("*.json"))
}

OBJECTIVES = ["softmax", "negative_sampling", "hierarchical_softmax"]
PAIRS = [
    {"architecture": architecture, "objective": objective}
    for architecture, objective in itertools.product(["cbow", "skipgram"], OBJECTIVES)
]
VARIANTS = [
    {**pair, "combine": combine, "context_gradient": gradient}
    for pair, combine, gradient in itertools.product(PAIRS, ["mean", "sum"], ["exact", "whole"])
]


# Every combination of what courses add to a pair.
ADDITIONS = [
    {"biases": biases, "activation": activation, "batch": batch}
    for biases, activation, batch in itertools.product(get_args(Biases), get_args(Activation), [1, 3])
]
# Each pair with all of it, under each activation.
LOADED = [
    {**pair, "biases": "both", "activation": activation, "batch": 3}
    for pair, activation in itertools.product(PAIRS, get_args(Activation)[1:])
]


def variant_id(variant):
    return "-".join(map(str, variant.values()))


def published_lesson(name):
    return Lesson(**PUBLISHED[name]["lesson"])


@st.composite
def lessons(draw, **keys):
    """Small lessons over few words, so that repeated words are common."""
    words = draw(st.lists(st.sampled_from("abcde"), min_size=2, max_size=7).filter(lambda w: len(set(w)) > 1))
    drawn = {
        "text": " ".join(words),
        "window": draw(st.integers(1, 3)),
        "edges": draw(st.sampled_from(["shorten", "wrap"])),
        "position": draw(st.integers(0, len(words) - 1)),
        "dim": draw(st.integers(1, 4)),
        "init": draw(st.sampled_from(["tidy", "uniform"])),
        "seed": draw(st.integers(0, 10_000)),
        "negative": draw(st.integers(1, 4)),
    }
    return Lesson(**drawn | keys)


def cbow(*arguments, env=None):
    """Run the command in this process, which spares the start of a Python."""
    argv = ["cbow", *map(str, arguments)]
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with (
        mock.patch.multiple(sys, argv=argv, stdout=out, stderr=err),
        mock.patch.dict(os.environ, env or {}),
        pytest.raises(SystemExit) as ending,
    ):
        cli.main()
    printed = (stream.buffer.getvalue().decode() for stream in (out, err))
    return subprocess.CompletedProcess(argv, ending.value.code or 0, *printed)


def cbow_process(*arguments, **options):
    """Run the command in a process of its own, for tests of how it starts and ends."""
    command = [sys.executable, "-m", "cbow_core.cli", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", cwd=ROOT, **options)


def is_listening(host, port):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


def require(present, tool):
    """Without an outside tool a test skips, except in CI, where it fails."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {tool}")


def program(*names):
    """The path of the first of these programs that is installed."""
    path = next(filter(None, map(shutil.which, names)), None)
    require(path, names[0])
    return path


# Otherwise LibreOffice spends half its time handing memory back to Linux and asking for it again.
_KEEPING_MEMORY = {
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"
    ":glibc.malloc.mmap_threshold=1000000000:glibc.malloc.trim_threshold=1000000000"
}


@cache
def _office_profile():
    """One for each process, since LibreOffice takes a second to make it."""
    return TemporaryDirectory()


def recalculate(folder):
    """The folder in which LibreOffice has saved this one's workbooks, with every formula worked."""
    profile = f"-env:UserInstallation={Path(_office_profile().name).as_uri()}"
    command = [program("soffice", "libreoffice"), profile, "--headless", "--convert-to", "xlsx"]
    command += ["--outdir", folder / "saved", *folder.glob("*.xlsx")]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | _KEEPING_MEMORY)
    return folder / "saved"
