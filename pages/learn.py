"""The guided course."""

import streamlit as st

from explorer.ui.kit import page

page.enter()
with st.container(key="unseen-title"):
    st.title("The lesson", anchor=False)
page.panel("main", room=640)
