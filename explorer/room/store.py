"""All that a teacher and a learner can read and write. Each call finds its room by their secret."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from sqlite3 import Connection

import msgspec
from msgspec.structs import replace

from explorer import limits
from explorer.errors import InputError
from explorer.exercises.classroom import Classroom, checked_name
from explorer.exercises.dice import folded
from explorer.exercises.progress import Record
from explorer.exercises.questions import Answer
from explorer.room import codes, database
from explorer.room.database import NoRoom, transaction
from explorer.room.model import DAYS_KEPT, Learner, Room, Round, State, Work
from explorer.scenarios import codec
from explorer.text import quoted

_ROOM = "SELECT id, code, ticket, expires, changes, state FROM rooms WHERE expires > ? AND "
_LEARNER = "SELECT id, number, alias, removed, changes FROM learners WHERE room = ? AND "
_GONE = f"This room has been deleted, or has expired after its {DAYS_KEPT} days."
_state = msgspec.json.Decoder(State).decode
_answer = msgspec.json.Decoder(Answer).decode
_records = msgspec.json.Decoder(dict[str, Record]).decode


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _room(db: Connection, column: str, value: str) -> Room:
    if not (row := db.execute(f"{_ROOM}{column} = ?", (time.time(), value)).fetchone()):
        raise NoRoom(_GONE)
    return Room._make((*row[:-1], _state(row[-1])))


def _changed(db: Connection, room: Room, learner: int | None = None) -> None:
    db.execute("UPDATE rooms SET changes = changes + 1 WHERE id = ?", (room.id,))
    db.execute("UPDATE learners SET changes = changes + 1 WHERE id = ?", (learner,))


def _classroom(db: Connection, room: Room) -> bytes:
    found: bytes = db.execute(
        "SELECT scenario FROM classrooms WHERE room = ?", (room.id,)
    ).fetchone()[0]
    return found


def open_room(step: str) -> "Teacher":
    secret, now = secrets.token_urlsafe(24), time.time()
    with transaction(write=True, create=True) as db:
        taken = {code for [code] in db.execute("SELECT code FROM rooms")}
        [live] = db.execute("SELECT count(*) FROM rooms WHERE expires > ?", (now,)).fetchone()
        limits.ROOMS.check(live + 1, "A new room")
        while (code := codes.new_code()) in taken:
            pass
        db.execute(
            "INSERT INTO rooms (code, ticket, secret_hash, expires, state) VALUES (?, ?, ?, ?, ?)",
            (
                code,
                codes.new_code(8),
                codes.hashed(secret),
                now + DAYS_KEPT * 86_400,
                _text(State(step)),
            ),
        )
    return Teacher(secret)


@dataclass(frozen=True)
class Teacher:
    secret: str

    @contextmanager
    def _in(self, write: bool = False) -> Iterator[tuple[Connection, Room]]:
        with transaction(write=write) as db:
            room = _room(db, "secret_hash", codes.hashed(self.secret))
            yield db, room
            if write:
                _changed(db, room)

    def room(self) -> Room:
        with self._in() as (_, room):
            return room

    def change(self, change: Callable[[State], State]) -> None:
        with self._in(write=True) as (db, room):
            self._put(db, room, change(room.state))

    def _put(self, db: Connection, room: Room, state: State) -> None:
        db.execute("UPDATE rooms SET state = ? WHERE id = ?", (_text(state), room.id))

    def attach(self, classroom: Classroom) -> None:
        """Work on another set is kept, and comes back with that set."""
        key = codes.hashed(f"{folded(classroom.code)}\n{classroom.exercise_set.digest}")[:16]
        with self._in(write=True) as (db, room):
            db.execute("REPLACE INTO classrooms VALUES (?, ?)", (room.id, codec.to_json(classroom)))
            self._put(db, room, replace(room.state, classroom=key))

    def classroom(self) -> Classroom:
        with self._in() as (db, room):
            stored = _classroom(db, room)
        return codec.from_json(stored, Classroom)

    def learners(self) -> list[Learner]:
        with self._in() as (db, room):
            rows = db.execute(f"{_LEARNER}NOT removed ORDER BY id", (room.id,))
            return list(map(Learner._make, rows))

    def votes(self, poll: str, number: int) -> list[Answer]:
        """Of one round, and not whose they are."""
        with self._in() as (db, room):
            rows = db.execute(
                "SELECT answer FROM learners JOIN votes ON learner = id "
                "WHERE room = ? AND poll = ? AND round = ?",
                (room.id, poll, number),
            )
            return [_answer(text) for [text] in rows]

    def work(self) -> dict[int, Work]:
        """On the set that is attached, by learner."""
        with self._in() as (db, room):
            rows = db.execute(
                "SELECT id, place, records FROM learners JOIN work ON learner = id "
                "WHERE room = ? AND classroom = ?",
                (room.id, room.state.classroom),
            )
            return {learner: Work(place, _records(text)) for learner, place, text in rows}

    def remove(self, learner: int) -> None:
        """With their votes and their work. The alias is free again, and the device stays out."""
        with self._in(write=True) as (db, room):
            if db.execute(
                "UPDATE learners SET removed = 1, alias = '', folded_alias = NULL "
                "WHERE id = ? AND room = ?",
                (learner, room.id),
            ).rowcount:
                db.execute("DELETE FROM votes WHERE learner = ?", (learner,))
                db.execute("DELETE FROM work WHERE learner = ?", (learner,))

    def delete(self) -> None:
        with self._in(write=True) as (db, room):
            db.execute("DELETE FROM rooms WHERE id = ?", (room.id,))
        database.sweep()


@dataclass(frozen=True)
class Phone:
    code: str
    device: str  # a secret that its browser keeps

    @property
    def _hash(self) -> str:
        return codes.hashed(self.code + self.device)  # so that no room can tell who was in another

    def _learner(self, db: Connection, room: Room) -> Learner | None:
        row = db.execute(f"{_LEARNER}device_hash = ?", (room.id, self._hash)).fetchone()
        return Learner._make(row) if row else None

    @contextmanager
    def _in(self, write: bool = False) -> Iterator[tuple[Connection, Room, Learner]]:
        with transaction(write=write) as db:
            room = _room(db, "code", self.code)
            if (learner := self._learner(db, room)) is None:
                raise NoRoom(_GONE)
            if learner.removed:
                raise NoRoom("The teacher has removed you from this room.")
            yield db, room, learner
            if write:
                _changed(db, room, learner.id)

    def is_invited(self, ticket: str) -> bool:
        """Whether it has the join link, or has been in the room: then it is not guessing."""
        try:
            with transaction() as db:
                room = _room(db, "code", self.code)
                return ticket == room.ticket or self._learner(db, room) is not None
        except NoRoom:
            return False

    def join(self) -> None:
        with transaction(write=True) as db:
            room = _room(db, "code", self.code)
            if self._learner(db, room):
                return
            if room.state.locked:
                raise InputError("The teacher has locked this room. Ask them to unlock it.")
            ever, removed = db.execute(
                "SELECT count(*), total(removed) FROM learners WHERE room = ?", (room.id,)
            ).fetchone()
            limits.LEARNERS.check(ever - int(removed) + 1, "One more learner")
            db.execute(
                "INSERT INTO learners (room, device_hash, number) VALUES (?, ?, ?)",
                (room.id, self._hash, ever + 1),
            )
            _changed(db, room)

    def look(self) -> tuple[State, Learner]:
        with self._in() as (_, room, learner):
            return room.state, learner

    def take_alias(self, typed: str) -> None:
        """For good, since it fixes the numbers of the exercises."""
        alias = checked_name(typed, "The alias")
        with self._in(write=True) as (db, room, learner):
            if learner.alias:
                return
            if db.execute(f"{_LEARNER}folded_alias = ?", (room.id, folded(alias))).fetchone():
                raise InputError(f"Somebody in this room is {quoted(alias)}. Choose another alias.")
            db.execute(
                "UPDATE learners SET alias = ?, folded_alias = ? WHERE id = ?",
                (alias, folded(alias), learner.id),
            )

    def _voted(self, db: Connection, key: tuple[int, str, int]) -> Answer | None:
        query = "SELECT answer FROM votes WHERE learner = ? AND poll = ? AND round = ?"
        row = db.execute(query, key).fetchone()
        return _answer(row[0]) if row else None

    def voted(self, poll: str, number: int) -> Answer | None:
        with self._in() as (db, _, learner):
            return self._voted(db, (learner.id, poll, number))

    def vote(self, step: str, poll: str, number: int, answer: Answer) -> None:
        """It takes the place of this device's earlier one, so sending it twice does no harm."""
        with self._in(write=True) as (db, room, learner):
            key = learner.id, poll, number
            if (room.state.step, room.state.round(poll)) == (step, Round(number)):
                db.execute("REPLACE INTO votes VALUES (?, ?, ?, ?)", (*key, _text(answer)))
            elif self._voted(db, key) != answer:
                raise InputError("That vote had closed, so your answer was not counted.")

    def classroom(self) -> Classroom:
        with self._in() as (db, room, _):
            stored = _classroom(db, room)
        return codec.from_json(stored, Classroom)

    def _work(self, db: Connection, learner: Learner, classroom: str) -> Work:
        query = "SELECT place, records FROM work WHERE learner = ? AND classroom = ?"
        place, text = db.execute(query, (learner.id, classroom)).fetchone() or ("", "{}")
        return Work(place, _records(text))

    def work(self, classroom: str) -> Work:
        with self._in() as (db, _, learner):
            return self._work(db, learner, classroom)

    def save(self, classroom: str, exercise: str, record: Record) -> None:
        with self._in(write=True) as (db, _, learner):
            records = self._work(db, learner, classroom).records
            records[exercise] = records.get(exercise, Record()).merged(record)
            row = learner.id, classroom, exercise, _text(records)
            db.execute("REPLACE INTO work VALUES (?, ?, ?, ?)", row)
