"""`cbow app`"""

import runpy
import sys
from pathlib import Path

import typer


def command(context: typer.Context) -> None:
    """Start the app. Streamlit's own flags, such as --server.port 8600, are passed on."""
    root = Path(__file__).parents[2]
    # A wheel keeps the script and its settings in a folder of their own; a clone, at the top.
    script = root / "cbow_app" / "app.py" if (root / "cbow_app").is_dir() else root / "app.py"
    sys.argv = ["streamlit", "run", str(script), *context.args]
    runpy.run_module("streamlit", run_name="__main__")
