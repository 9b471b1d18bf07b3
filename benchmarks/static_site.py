"""The static site beside the app, in Chromium: ``python benchmarks/static_site.py``.

Each load of the orderings page has an empty cache, and 20 Mbit/s for all its connections together,
the worker's included. The site is served with gzip. Times are medians from the start of navigation.
"Answering" is when Python has first answered. Bytes are all that cross the line, for the site until
it is ready to work offline. Updates are counted as in feel.py, with no limit on the line.
Exits 1 if the site's first chart takes over half of the app's time, if it gives under 45 updates a
second, or if it takes 12 MB.
"""

import sys
import tempfile
from pathlib import Path

import feel
import numpy as np

from tests.browser import static
from tests.browser.driver import App, Server, launch
from tests.browser.line import Narrow

ROUNDS = 3
ANSWERING = """{
    const look = () => document.querySelector('.stage[aria-busy=false] .card')
        ? (window.answering = performance.now()) : setTimeout(look, 20);
    look();
}"""


def cold(browser, port, offline):
    with Narrow(port) as line:
        app = App(browser, line.url)
        app.context.add_init_script(feel.FIND + feel.FIRST_SIGHT + ANSWERING)
        app.page.goto(f"{line.url}orderings{'/' * offline}", wait_until="commit")
        ready = "window.sighted && window.answering"
        ready += " && navigator.serviceWorker.controller" * offline
        app.page.wait_for_function(f"Boolean({ready})", polling=250)
        times = app.page.evaluate("[sighted / 1000, answering / 1000]")
        app.close()
        return [*times, line.carried / 1e6]


def rates(browser, port, page):
    """The lesser of the rates for a held card and a held slider."""
    app = App(browser, f"http://127.0.0.1:{port}/")
    app.context.add_init_script(feel.FIND)
    app.open(page).page.wait_for_timeout(2500)
    app.page.evaluate(feel.WATCH, 2 if page == "diversity" else 1)
    boxes = [handle.bounding_box() for handle in app.page.locator(".board .handle").all()]
    heights = [box["y"] + box["height"] / 2 for box in boxes]
    card, _ = feel.hold(app, app.button(f"Move {feel.CARDS[page]}"), heights)
    slider = app.page.get_by_role("slider", name=feel.SLIDERS[page], exact=True)
    low, high, step = (float(slider.get_attribute(name)) for name in ("min", "max", "step"))
    dial, _ = feel.hold(app, slider, np.arange(low, high + step / 2, step).tolist())
    app.close()
    return min(card, dial)


def main():
    with tempfile.TemporaryDirectory() as folder:
        static.build(Path(folder))
        with (
            static.serving(folder, static.Compressing) as port,
            Server() as app,
            launch() as chrome,
        ):
            hosts = {"The site": port, "The app": app.port}
            loads = [
                [cold(chrome, p, p == port) for p in hosts.values()] for _ in range(ROUNDS + 1)
            ]
            held = [[rates(chrome, p, page) for page in feel.CARDS] for p in hosts.values()]
    medians = np.median(loads[1:], axis=0)  # the first round has the servers compress
    feel.table("Host", "First chart", "× the app", "Answering", "MB", *feel.CARDS)
    for name, (chart, answering, size), each in zip(hosts, medians, held, strict=True):
        times = f"{chart:.2f} s", f"{chart / medians[1, 0]:.2f}", f"{answering:.1f} s"
        feel.row(name, *times, f"{size:.1f}", *(f"{rate:.0f}" for rate in each))
    met = medians[0, 0] <= medians[1, 0] / 2 and min(held[0]) >= 45 and medians[0, 2] < 12
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
