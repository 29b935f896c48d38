"""CBOW Lab. Start it with `streamlit run app.py`."""

import streamlit as st

from cbow_core.base.messages import msg
from cbow_ui.shell import serving
from cbow_ui.shell.navigation import Page, run
from pages import attention, check, corpus, counting, gradients, learn, teach, training, walkthrough


def main() -> None:
    run(
        Page("walkthrough", msg("Walkthrough"), walkthrough.page),
        Page("training", msg("Training"), training.page),
        Page("gradients", msg("Gradients"), gradients.page),
        Page("check", msg("Check"), check.page),
        Page("corpus", msg("Real text"), corpus.page),
        Page("counting", msg("Counting"), counting.page, "more"),
        Page("attention", msg("Attention"), attention.page, "more"),
        Page("teach", msg("Teach"), teach.page, "more"),
        Page("learn", msg("Tour"), learn.page, "invitation"),
    )


app = st.App(main, routes=serving.ROUTES, middleware=serving.MIDDLEWARE, lifespan=serving.lifespan)

# Streamlit's AppTest runs this file as a script.
if __name__ == "__main__":
    main()
