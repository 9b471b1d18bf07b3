"""A stored room opens whole, by its links and from the teacher's browser."""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from explorer.room import database
from tests.room.people import Phone, Teacher
from tests.stage.test_workshop import is_right

FROZEN = Path(__file__).parent / "room"
KEPT = json.loads((FROZEN / "links-v1.json").read_text())


def run(script):
    with closing(sqlite3.connect(database.path())) as db:
        db.executescript(script)


@pytest.fixture(autouse=True)
def rooms(tmp_path, monkeypatch):
    monkeypatch.setenv(database.DATA_VARIABLE, str(tmp_path))
    monkeypatch.setattr(time, "time", lambda: 1_800_000_000.0)  # the day that it was opened
    run((FROZEN / "rooms-v1.sql").read_text("utf-8"))


def test_version_1_opens_whole():
    teacher = Teacher("crowd", room=False)
    assert teacher.open(KEPT["teachers_link"]) == {}
    assert teacher.spread() == {"0": [1, 0], "16": [1, 0], "40": [0, 2]}
    assert "Orders sent: 1" in teacher.text() and "2 joined, locked" in teacher.text()
    teacher.press("Start the exercises")
    assert is_right(Phone(KEPT["join_link"], "a" * 32))
    assert "removed you" in Phone(KEPT["join_link"], "c" * 32).text()
    teacher.press("Class")
    book = teacher.download("Gradebook").decode("utf-8-sig").splitlines()
    assert book[1:] == ["Ada,IR 7,1,2,0,1,1,", "Bob,IR 7,0,2,0,0,,"]


def test_the_teachers_browser_leads_back_to_the_room():
    teacher = Teacher("crowd", room=False)
    teacher.snapshots = {"present": KEPT["in_browser"]}
    teacher.connect(new_server=True)
    assert teacher.link == KEPT["join_link"]


def test_a_newer_version_is_named_and_left_alone():
    run(f"PRAGMA user_version={database.VERSION + 1}")
    assert "a newer release" in Teacher(room=False).press("Open a room")["problem"]
    with closing(sqlite3.connect(database.path())) as db:
        assert db.execute("SELECT count(*) FROM rooms").fetchone() == (1,)
