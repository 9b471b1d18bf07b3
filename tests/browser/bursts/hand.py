"""A hand on the page. It finds things by role and name, and never waits for an answer.

It does wait, as a person would, until the control that it wants is there and not greyed out.
"""

import base64
import json
import re
import zlib
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driver import eventually


def in_link(address):
    """The scenario that an address holds, if any."""
    if link := address.partition("#s=")[2]:
        return json.loads(zlib.decompress(base64.urlsafe_b64decode(link + "==")))["scenario"]
    return None


class Hand:
    def __init__(self, page):
        self.page, self._downloads, self._side = page, [], 0
        page.on("download", lambda download: self._downloads.append(download))

    def find(self, role, name, within=None):
        scope = self.find(*within) if within else self.page
        return scope.get_by_role(role, name=name, exact=True)

    def click(self, name, times=1, role="button", within=None):
        found = self.find(role, name, within)
        if role == "radio":  # the dot itself may be out of sight
            expect(found).to_be_enabled()
            found = found.locator("xpath=ancestor-or-self::*[self::label or self::button][1]")
        found.click(click_count=times)

    def remove(self, name, times):
        """Each on another spot than the last, or two in quick succession are one double click."""
        self._side = 1 - self._side
        spot = {"x": 4 + 10 * self._side, "y": 10}
        self.find("button", name).click(click_count=times, position=spot)

    def unfold(self, opener, role, name):
        """Open the drop-down that holds a control, unless it is open."""
        if not self.find(role, name).count():
            self.page.get_by_role("button", name=opener).first.click()

    def type(self, name, text, enter):
        self.find("textbox", name).click()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.type(text)
        if enter:
            self.page.keyboard.press("Enter")

    def select(self, name, option):
        """By its label, or by its place in the list."""
        which = {"label" if isinstance(option, str) else "index": option}
        self.find("combobox", name).click()
        self.page.keyboard.press("Escape")
        self.find("combobox", name).select_option(**which)

    def keys(self, name, keys):
        self.click(name)
        for key in keys:
            self.page.keyboard.press(key)

    def _reach(self, locator):
        expect(locator).to_be_enabled()
        locator.hover()
        return locator.bounding_box()

    def drag(self, name, onto):
        target, handle = self.find("button", f"Move {onto}"), self.find("button", f"Move {name}")
        self._reach(target)
        self._reach(handle)
        box = target.bounding_box()
        self.page.mouse.down()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=4)
        self.page.mouse.up()

    def slide(self, name, share):
        """Gives the value that was under the thumb when it was let go."""
        slider = self.find("slider", name)
        box = self._reach(slider)
        self.page.mouse.down()
        x = box["x"] + 8 + share * (box["width"] - 16)
        self.page.mouse.move(x, box["y"] + box["height"] / 2, steps=4)
        value = float(slider.input_value())
        self.page.mouse.up()
        return value

    def names(self, role, prefix, within=None):
        """What follows ``prefix`` in the names that start with it, from the top of the page."""
        found = self.find(role, re.compile(f"^{prefix}"), within)
        labels = found.evaluate_all("(all) => all.map((one) => one.ariaLabel ?? one.textContent)")
        return [label.removeprefix(prefix) for label in labels]

    def read(self, role, name, within=None):
        """What one control shows, or one headline number. None if it is not on the screen."""
        if role == "term":
            found, script = self.page.get_by_role(role), "one.nextElementSibling.textContent"
            found = found.filter(has_text=re.compile(f"^{re.escape(name)}$"))
        else:
            found = self.find(role, name, within)
            script = {
                "textbox": "one.value",
                "combobox": "one.selectedOptions[0].textContent",
                "button": "one.ariaPressed === 'true'",
            }.get(role, "one.checked ?? one.ariaChecked === 'true'")
        return next(iter(found.evaluate_all(f"(all) => all.map((one) => {script})")), None)

    def busy(self):
        return self.page.locator("[aria-busy=true]:visible").count()

    def address(self):
        return self.page.evaluate("location.href")

    def copy(self):
        self.page.evaluate("navigator.clipboard.writeText('')")
        self.click(re.compile("^(Copy link|Copied)$"))

    def copied(self):
        eventually(lambda: "://" in self.page.evaluate("navigator.clipboard.readText()"), True)
        return self.page.evaluate("navigator.clipboard.readText()")

    def files(self, count):
        """The texts of the ``count`` files that have been downloaded since the last call."""
        # Playwright hears of a download only during a call to the page.
        eventually(lambda: self.address() and len(self._downloads), count)
        taken, self._downloads = self._downloads, []
        return [Path(file.path()).read_text("utf-8") for file in taken]
