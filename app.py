"""CBOW Lab. Start it with `streamlit run app.py`."""

from cbow_ui.navigation import run

run()
