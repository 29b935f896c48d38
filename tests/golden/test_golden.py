"""Outputs change only on purpose. outputs.py says how to compare them and record them anew."""

import json

import pytest

from tests.golden.outputs import OUTPUTS, RECORDED, digest


@pytest.mark.parametrize("kind", sorted({name.partition("/")[0] for name in OUTPUTS}))
def test_outputs_are_as_recorded(kind):
    recorded = json.loads(RECORDED.read_text())
    names = [name for name in OUTPUTS if name.startswith(f"{kind}/")]
    assert [name for name in names if digest(name) != recorded.get(name)] == []
