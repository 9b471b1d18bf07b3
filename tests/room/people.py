"""A teacher and phones that speak the protocol, and remember all that they were sent."""

import json
import secrets

from tests.stage.test_workshop import Learner

PAGE = "http://classroom.test/ir/present"


class Tab(Learner):
    def __init__(self, name):
        self.heard = ""
        super().__init__(name, ["main"])

    def exchange(self, **fields):
        reply = super().exchange(**fields)
        self.heard += json.dumps(reply, ensure_ascii=False)
        return reply

    def look(self):
        """As the browser does by itself, a moment later."""
        self.exchange()
        return self

    def open(self, link):
        return self.send({"type": "OpenLink", "link": link.rpartition("#s=")[2]})


class Teacher(Tab):
    def __init__(self, at="diversity", room=True, page=PAGE):
        super().__init__("present")
        self.send(self.find("address")[0]["edit"] | {"value": page})
        self.open(f"at={at}")
        if room:
            assert self.press("Open a room") == {}

    @property
    def link(self):
        return self.find("anchor", "Join link")[0]["href"]

    @property
    def code(self):
        return self.stage.room.code

    def spread(self):
        """Each row's counts, by its label."""
        return {row["label"]: [n for _, n, _ in row["counts"]] for row in self.look().find("tally")}

    def start_exercises(self, classroom):
        self.upload(lambda stage: stage.attach(classroom))
        self.press("Start the exercises")


class Phone(Tab):
    def __init__(self, link, device=None):
        super().__init__("join")
        self.device = device or secrets.token_hex(16)
        self.open(link)
        self.send({"type": "Identify", "value": self.device})

    def take(self, alias):
        self.look().set("Your alias", alias)
        return self.press("Start")

    def arrange(self, ids):
        board = self.look().find("board")[0]["board"]
        for rank, card in enumerate(ids, 1):
            assert self.send({"type": "Move", "board": board, "card": card, "value": rank}) == {}
