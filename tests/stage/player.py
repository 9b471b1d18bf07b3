"""Plays a stage through its protocol, as a browser would, but without one."""

import base64
import json
import time

import msgspec

from explorer.stage import pages, visit


class Player:
    """One tab. All of the stage's panels are on screen, unless ``panels`` names some."""

    def __init__(self, name, panels=None):
        self.name, self.hidden = name, False
        self.panels = list(pages.stage_class(name).panels if panels is None else panels)
        self.token, self.snapshots, self.acknowledged = "", {}, 0
        self.attachments = {}
        self.connect()

    def connect(self, new_server=False):
        self.earlier = getattr(self, "connection", None)  # a host holds it for a while too
        self.connection, self.parts = visit.Connection(), {}
        hello = {"token": "" if new_server else self.token, "snapshots": self.snapshots}
        reply = self.exchange(hello=hello | {"attachments": self.attachments})
        self.finish(reply)
        return reply

    def exchange(self, **fields):
        panels = [f"{self.name}/{panel}" for panel in self.panels]
        message = {"number": 1, "acknowledged": self.acknowledged, "hidden": self.hidden}
        content = msgspec.json.encode(message | {"panels": panels} | fields)
        reply = json.loads(self.connection.answer(visit.read(content)))
        self.token, self.acknowledged = reply["token"], reply["applied"]
        self.snapshots |= {name: state["snapshot"] for name, state in reply["states"].items()}
        self.attachments |= {
            name: state["attachment"]
            for name, state in reply["states"].items()
            if "attachment" in state
        }
        for panel, changes in reply["panels"].items():
            merged = self.parts.get(panel, {}) | (changes or {})
            self.parts[panel] = {name: part for name, part in merged.items() if part}
        assert visit.FAULT not in str(reply)
        return reply

    def finish(self, reply):
        deadline = time.monotonic() + 120
        while reply["working"]:
            assert time.monotonic() < deadline
            time.sleep(0.01)
            reply = self.exchange()

    def entry(self, edit, ahead=1, gesture=None):
        number = self.acknowledged + ahead
        return {"number": number, "stage": self.name, "edit": edit, "gesture": gesture}

    def send(self, edit, gesture=None):
        """Gives the edit's outcome, once every panel is drawn."""
        reply = self.exchange(edits=[self.entry(edit, gesture=gesture)])
        self.finish(reply)
        return reply["outcomes"][0] if reply["outcomes"] else {}

    @property
    def stage(self):
        return self.connection.visit.stage(self.name)

    @property
    def scenario(self):
        return self.stage.scenario

    def located(self, kind, label):
        return [
            (panel, name, data)
            for panel in self.panels
            for name, (own, data, _) in self.parts.get(f"{self.name}/{panel}", {}).items()
            if kind in (None, own) and label in (None, data.get("label"), data.get("caption"))
        ]

    def find(self, kind=None, label=None):
        """The data of the parts on screen."""
        return [data for _, _, data in self.located(kind, label)]

    def press(self, label):
        return self.send(self.find("button", label)[0]["edit"])

    def set(self, label, value):
        return self.send(self.find(label=label)[0]["edit"] | {"value": value})

    def download(self, label):
        panel, part, _ = self.located(None, label)[0]
        outcome = self.send({"type": "Download", "panel": panel, "part": part})
        return base64.b64decode(outcome["file"]["content"])

    def number(self, label):
        numbers = (number for data in self.find("readout") for number in data["numbers"])
        return next(value for name, value, _ in numbers if name == label)

    def text(self):
        """All that the parts hold, to search for words."""
        return json.dumps(self.find(), ensure_ascii=False)
