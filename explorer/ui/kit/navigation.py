"""The menu. A page's file name is its URL path, and paths are promised for ever."""

from contextvars import ContextVar
from pathlib import Path

import streamlit as st

from explorer.ui import assets, privacy
from explorer.ui.kit import component, host, session

_MENU = {
    "": {"home": ("Ranking Explorer", "home")},
    "Learn": {
        "learn": ("The lesson", "play_circle"),
        "orderings": ("Orderings", "sort"),
        "costs": ("Costs", "balance"),
        "diversity": ("Diversity", "call_split"),
        "metrics": ("Metrics", "straighten"),
        "assumptions": ("Assumptions", "science"),
        "estimators": ("Estimators", "search"),
    },
    "Evaluate": {"runs": ("Runs", "compare_arrows"), "stopping": ("Stopping", "flag")},
    "Teach": {
        "present": ("Present", "co_present"),
        "join": ("Join", "smartphone"),
        "workshop": ("Workshop", "school"),
    },
}
TITLES = {name: title for pages in _MENU.values() for name, (title, _) in pages.items()}
_ICONS = {name: icon for pages in _MENU.values() for name, (_, icon) in pages.items()}
# Each tool page, in the order of reading, with the step of the lesson that leads up to it.
TAUGHT_AT = {
    "orderings": "order",
    "costs": "costs",
    "diversity": "diversity",
    "metrics": "metrics",
    "assumptions": "assumptions",
    "estimators": "estimators",
    "runs": "metrics",
    "stopping": "costs",
}
_routed = ContextVar("routed", default=False)


def _stage_alone() -> bool:
    """Streamlit's own ``?embed=true`` frames the whole app, so Embed adds this."""
    return st.query_params.get("only") == "stage"


def _register(folder: Path) -> "st.Page":
    def page(name: str) -> "st.Page":
        # No icon: a page's icon becomes its favicon, which Streamlit fetches from Google.
        return st.Page(folder / f"{name}.py", title=TITLES[name])

    home = folder / "home.py"
    menu = {section: [page(name) for name in names] for section, names in _MENU.items()}
    if unplaced := [file for file in sorted(folder.glob("*.py")) if file.stem not in TITLES]:
        menu["More"] = [st.Page(file, title=file.stem.title()) for file in unplaced]
    # The default page answers at / only, so a hidden twin answers at /home.
    menu[""] = [
        st.Page(home, title=TITLES["home"], url_path="index", default=True),
        st.Page(home, title=TITLES["home"], visibility="hidden"),
    ]
    return st.navigation(menu, position="hidden" if _stage_alone() else "top")


def run(folder: Path) -> None:
    """Show the menu and run the page that the address names."""
    privacy.protect()
    privacy.limit_uploads()
    st.set_page_config(layout="wide", page_icon=assets.WEB / "icon.svg")
    st.html(Path(__file__).with_name("page.css"))
    page, me = _register(folder), session.current()
    session.forget_on_leaving()
    if not me.page:  # after this, the browser keeps the address in step
        me.lecture = "lecture" in st.query_params
    if me.page != (name := page.url_path or "home"):
        me.page, me.dialog = name, ""
    if (wanted := host.attend()) in TITLES:
        st.switch_page(script(wanted))
    if _stage_alone() and name in ("learn", *TAUGHT_AT):
        component.mount("embedded", {"role": "panel", "panel": f"{name}/main", "room": 0})
        return
    token = _routed.set(True)
    try:
        page.run()
    finally:
        _routed.reset(token)


def guard(page_file: Path) -> None:
    """Send a deep link through the menu.

    Run as a plain script, Streamlit runs a file in ``pages/`` directly until there is a menu.
    """
    if not _routed.get() and not st.session_state.get("menu-registered"):
        st.session_state["menu-registered"] = True
        _register(page_file.parent)
        st.rerun()


def script(page: str) -> str:
    return f"pages/{page}.py"


def after(page: str) -> str:
    return list(TITLES)[list(TITLES).index(page) + 1]


def link(page: str, label: str | None = None) -> None:
    st.page_link(
        script(page), label=label or f"**{TITLES[page]}**", icon=f":material/{_ICONS[page]}:"
    )
