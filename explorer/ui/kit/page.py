"""What a page's script is made of: its heading, the stage's panels, tabs and small print."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

import streamlit as st

from explorer import text
from explorer.errors import InputError
from explorer.ui.kit import component, navigation, session


class Tab(NamedTuple):
    label: str
    panel: str
    prose: str = ""  # Markdown above the panel


def enter() -> None:
    """The first call of every page."""
    navigation.guard(Path(sys._getframe(1).f_code.co_filename))


def panel(
    name: str, stage: str = "", *, room: int = 0, width: Literal["stretch", "content"] = "stretch"
) -> None:
    """A panel of the page's stage, or of another. ``room`` pixels are kept until it is drawn."""
    name = f"{stage or session.current().page}/{name}"
    component.mount(name, {"role": "panel", "panel": name, "room": room}, width=width)


def heading(title: str, try_this: str, *, tools: bool = True, lecture: bool = True) -> None:
    """The title with the stage's tools, one sentence on what to try, and the stage's caption."""
    me = session.current()
    if step := navigation.TAUGHT_AT.get(me.page):
        try_this += f" [New to this? Take the lesson.](learn#at={step})"
    with st.container(gap=None):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.title(title, anchor=False, width="stretch")
            if tools:
                panel("tools", width="content")
            if lecture and (me.lecture or not step):  # a tool page has it under More
                _lecture_controls()
        st.markdown(try_this)
        if tools:
            panel("caption")


def _lecture_controls() -> None:
    me = session.current()

    def switched() -> None:
        me.lecture, me.revealed = st.session_state["lecture"], ""

    def pressed() -> None:
        me.revealed = me.page if me.answers_hidden else ""

    st.session_state["lecture"] = me.lecture
    st.toggle("Lecture", key="lecture", on_change=switched, help="Hide answers until Reveal.")
    if me.lecture:
        label = "Reveal" if me.answers_hidden else "Hide"
        st.button(label, key="reveal", on_click=pressed, type="primary", size="medium")


def tabs(*sections: Tab) -> None:
    """Only the open tab's panel is worked out. A lecture keeps them all back until Reveal."""
    with st.container():
        if session.current().answers_hidden:
            return
        if session.current().page in navigation.TAUGHT_AT:
            st.markdown("**Go deeper** ↓")
        for tab, section in zip(st.tabs([s.label for s in sections]), sections, strict=True):
            with tab:
                if section.prose:
                    st.markdown(section.prose)
                panel(section.panel, room=360)


def challenges() -> None:
    """Two or three of the workshop's exercises, at the foot of a page, and the next page."""
    page = session.current().page
    panel(page, "challenges")
    following = navigation.after(page)
    navigation.link(following, f"Next page: **{navigation.TITLES[following]}**")


@contextmanager
def refusals() -> Iterator[None]:
    """Show an ``InputError`` from the block as a message, and carry on after the block."""
    try:
        yield
    except InputError as error:
        st.error(text.markdown(str(error)), icon=":material/error:")


def aside(markdown: str) -> None:
    """Small print. Streamlit's own caption is too faint to read against a light page."""
    st.markdown(f":small[{markdown}]")


def references(*works: str) -> None:
    st.markdown("**References**\n\n" + "\n".join(f"- :small[{work}]" for work in works))
