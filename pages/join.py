"""A learner's side of a room."""

import streamlit as st

from explorer.ui.kit import page

page.enter()
with st.container(key="unseen-title"):
    st.title("Join", anchor=False)
page.panel("main", room=320)
