"""The least that a Streamlit app can do: one input and one line of output."""

import streamlit as st

st.text(f"echo {st.text_input('Value', key='value')}")
