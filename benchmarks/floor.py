"""The floor for "as quick as a rerun": Streamlit running a script that shows one word.

The time runs from a real click's input event in Chromium to the end of the frame that shows the
new word, just as feel.py times the pages.
"""

import statistics
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from tests.browser.driver import launch, streamlit_server

_SCRIPT = """
import streamlit as st
st.session_state.count = st.session_state.get("count", 0) + st.button("Rerun")
st.text(st.session_state.count)
"""
_WATCH = """() => {
    const text = document.querySelector('[data-testid=stText]');
    let start;
    window.times = [];
    addEventListener('pointerup', (event) => (start = event.timeStamp), true);
    new MutationObserver(() => {
        requestAnimationFrame(() => setTimeout(() => times.push(performance.now() - start)));
    }).observe(text, {subtree: true, characterData: true, childList: true});
}"""


@contextmanager
def empty_app():
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "empty.py")
        script.write_text(_SCRIPT)
        with streamlit_server(script) as server:
            yield server


def rerun_times(browser, clicks=30):
    with empty_app() as server, browser.new_context() as context:
        page = context.new_page()
        page.goto(server.url)
        page.get_by_test_id("stText").wait_for()
        page.get_by_role("button", name="Rerun").hover()
        page.evaluate(_WATCH)
        for _ in range(clicks + 5):
            page.mouse.down()
            page.wait_for_timeout(100)
            page.mouse.up()
            page.wait_for_timeout(250)
        return [time / 1000 for time in page.evaluate("times")[5:]]


def empty_rerun_seconds():
    with launch() as browser:
        return statistics.median(rerun_times(browser))


if __name__ == "__main__":
    print(f"An empty rerun takes {empty_rerun_seconds() * 1000:.0f} ms.")
