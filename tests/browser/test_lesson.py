"""The lesson in a browser: by pointer, by keyboard, by touch, and after a reload."""

import pytest
from playwright.sync_api import expect

from explorer.lesson.course import STEPS
from tests.browser.driver import both_transports, eventually
from tests.browser.reader import Reader
from tests.browser.test_accessibility import WATCH_ANIMATIONS, sound

# One of each kind of picture and control.
VARIED = ("crowd", "swap", "lawyer", "price", "f1", "estimators", "your-job", "end")
VARIED += ("crowd-exercise", "estimators-exercise")


@pytest.mark.parametrize("keyboard", [False, True], ids=["pointer", "keyboard"])
def test_the_whole_course(visit, keyboard):
    reader = Reader(visit(""), keyboard)
    reader.press("Start the lesson")
    reader.at("crowd")
    for step in STEPS.values():
        reader.finish(step, choice=-keyboard)
        if step.id != "end":
            reader.next(step)
    expect(reader.page.locator(".progress .done")).to_have_count(len(STEPS))


@pytest.mark.parametrize(
    "device", [{}, {"phone": True, "dark": True}], ids=["laptop", "dark-phone"]
)
def test_axe_finds_nothing_serious_and_nothing_moves(visit, device):
    app = visit("learn", reduced_motion="reduce", **device)
    reader = Reader(app)
    app.page.evaluate(WATCH_ANIMATIONS)
    watch = "addEventListener('transitionrun', (e) => animated.push(e.target.className.baseVal))"
    app.page.evaluate(watch)
    for number, name in enumerate(VARIED):
        reader.open(name)
        sound(app.settle(), ".stMain")
        reader.finish(STEPS[name], choice=number % 2)
        sound(app.settle(), ".stMain")
    reader.press("Glossary")
    sound(app, ".stMain")
    assert [name for name in app.page.evaluate("animated") if name] == []


@both_transports
def test_progress_outlasts_a_reload_a_new_tab_and_the_explorer(visit):
    app = visit("learn#at=lawyer")
    Reader(app).finish(STEPS["lawyer"], choice=1)
    app.settle().page.reload()
    expect(app.page.locator(".verdict")).to_contain_text("You said “No")

    app.settle().button("Open in the explorer").click()
    expect(app.page.get_by_role("heading", level=1)).to_have_text("Costs")
    eventually(lambda: app.order()[0], "Six battery safety checks")
    app.page.go_back()
    Reader(app).at("lawyer")

    app.page = app.context.new_page()
    Reader(app.open("learn")).at("lawyer")
    expect(app.page.locator(".sum")).to_have_text("loss = 200 × 1 + 0 × 9 = 200")


def test_on_a_phone_the_crowd_stays_in_view_and_a_term_gives_its_meaning(visit):
    app = visit("learn#at=diversity", phone=True, reduced_motion="reduce")
    app.button("query").tap()
    expect(app.page.get_by_role("note")).to_contain_text("types into the search box")
    expect(app.page.get_by_role("note")).to_be_in_viewport(ratio=1)
    app.button("16").tap()
    app.settle()
    for part in (".plot", ".verdict", ".cards"):
        expect(app.page.locator(part)).to_be_in_viewport(ratio=0.99)
    app.touch_drag("Jaguars of the Amazon", onto="Used Jaguars for sale")
    eventually(lambda: app.number("Left with nothing"), "0")
    expect(app.page.locator(".moral")).to_be_in_viewport(ratio=0.99)
