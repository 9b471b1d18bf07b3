"""Two replicas behind a real nginx, on a sub-path."""

import asyncio
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Server, both_transports, eventually

psutil = pytest.importorskip("psutil")


@pytest.fixture(scope="module")
def room():
    if not shutil.which("nginx"):
        pytest.skip("there is no nginx on the PATH")
    with Server([sys.executable, "deploy/replicas.py", "--port", "{port}"], path="/ir/") as running:
        yield running


def replica_of(app):
    return next(c["value"] for c in app.context.cookies() if c["name"] == "replica")


def process_on(room, port):
    children = psutil.Process(room.process.pid).children()
    return next(
        (p for p in children if p.status() != "zombie" and f"--port={port}" in p.cmdline()), None
    )


@both_transports
def test_a_replica_dies_under_a_held_card_and_the_learner_carries_on(visit, room):
    app = visit("costs", at=room)
    app.type("Cost of a miss (C1)", "7")
    app.settle().go("Learn", "orderings")
    app.type("Probability of D4", "0.77")
    app.settle()
    first = replica_of(app)

    def yours():
        return app.series("Expected precision", "Your order")

    app.drag("D4", onto="D3", release=False)
    eventually(yours, [0.2, 0.55, 1.87 / 3, 0.5925])
    process_on(room, first).kill()
    box = app.button("Move D1").bounding_box()
    app.page.mouse.move(box["x"] + 10, box["y"] + 10, steps=5)
    eventually(yours, [0.77, 0.485, 1.87 / 3, 0.5925])
    expect(app.page.locator(".card.held")).to_contain_text("D4")
    app.page.mouse.up()
    assert replica_of(app.settle()) != first

    # The dead replica comes back, and files still go to the one that has the session.
    eventually(lambda: process_on(room, first) is not None, True)
    eventually(
        lambda: any(c.status == "LISTEN" for c in process_on(room, first).net_connections()), True
    )
    saved = app.download(app.folded("Save"))
    assert b"0.77" in saved
    app.upload("mine.csv", b"name,p\na,0.31\nb,0.11\n")
    eventually(yours, [0.31, 0.21])

    app.go("Learn", "costs")
    expect(app.field("Cost of a miss (C1)")).to_have_value("7")
    eventually(lambda: "/ir/costs#s=" in app.page.url, True)


def test_scripts_travel_compressed(visit, room):
    app = visit("orderings", at=room)
    sizes = app.page.evaluate(
        """performance.getEntriesByType("resource").filter((r) => r.decodedBodySize > 1e6)
            .map((r) => r.encodedBodySize / r.decodedBodySize)"""
    )
    assert len(sizes) >= 2 and max(sizes) < 0.5  # Streamlit's and plotly's


def test_a_few_people_dragging_at_once_each_end_on_their_own_last_edit(room):
    pytest.importorskip("websockets")
    from benchmarks.visitor import Visitor

    async def play(visitor):
        await visitor.arrive()
        await visitor.drag(1)
        right = await visitor.ends_right()
        await visitor.leave()
        return right, visitor.errors

    async def crowd():
        return await asyncio.gather(*(play(Visitor(room.url, seed)) for seed in range(6)))

    with ThreadPoolExecutor() as pool:  # Playwright has this thread's event loop
        assert pool.submit(asyncio.run, crowd()).result() == [(True, [])] * 6
