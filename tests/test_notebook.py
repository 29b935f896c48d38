"""The example notebook, in a real kernel."""

import ast

import nbformat
from nbclient import NotebookClient

from tests.support import ROOT


def test_the_example_notebook_runs_from_a_sentence_to_a_books_neighbours(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    notebook = nbformat.read(ROOT / "docs" / "notebook.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    cells = {
        cell.source.splitlines()[-1]: cell.outputs for cell in notebook.cells if cell.cell_type == "code"
    }

    def shown(last_line, kind="text/plain"):
        (outputs,) = (outputs for line, outputs in cells.items() if line.startswith(last_line))
        return outputs[-1].data[kind]

    assert "The factor 1/C is missing" in shown("report", "text/html")
    assert "Mean loss of an epoch" in cells["run"][-1].data["text/html"]
    assert ast.literal_eval(shown("run.vectors.most_similar"))[0][0] == "queen"
    assert {"list", "string", "dictionary", "sequence"} & dict(
        ast.literal_eval(shown("vectors.most_similar"))
    ).keys()
    assert "tuple" in shown("vectors.plot", "application/vnd.plotly.v1+json")["data"][0]["text"]
    assert shown("load_vectors") == cells["vectors"][-1].data["text/plain"]
