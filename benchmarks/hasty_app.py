"""The app, but it lets go of a tab's jobs and results within seconds."""

import streamlit as st

from app import main
from cbow_ui.shell import resources, serving

resources.STOP_AFTER_SECONDS, resources.KEEP_MINUTES = 2, 0.2
app = st.App(main, routes=serving.ROUTES, middleware=serving.MIDDLEWARE, lifespan=serving.lifespan)
