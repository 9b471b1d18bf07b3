"""The SQLite file that the replicas on one machine share. Only opening a room creates it."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock

from platformdirs import user_data_path

from explorer import limits
from explorer.errors import InputError

DATA_VARIABLE = "RANKING_EXPLORER_DATA"
VERSION = 1
_SCHEMA = """
CREATE TABLE rooms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    code TEXT NOT NULL UNIQUE,
    ticket TEXT NOT NULL,
    secret_hash TEXT NOT NULL UNIQUE,
    expires REAL NOT NULL,
    state TEXT NOT NULL,
    changes INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE classrooms (
    room INTEGER PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    scenario BLOB NOT NULL
);
CREATE TABLE learners (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    device_hash TEXT NOT NULL,
    number INTEGER NOT NULL,
    alias TEXT NOT NULL DEFAULT '',
    folded_alias TEXT,
    removed INTEGER NOT NULL DEFAULT 0,
    changes INTEGER NOT NULL DEFAULT 0,
    UNIQUE (room, device_hash),
    UNIQUE (room, folded_alias)
);
CREATE TABLE votes (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    poll TEXT NOT NULL,
    round INTEGER NOT NULL,
    answer TEXT NOT NULL,
    PRIMARY KEY (learner, poll, round)
) WITHOUT ROWID;
CREATE TABLE work (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    classroom TEXT NOT NULL,
    place TEXT NOT NULL,
    records TEXT NOT NULL,
    PRIMARY KEY (learner, classroom)
)
"""
_PATIENCE = 5  # seconds, for another replica's write
_lock = RLock()
_connections: dict[Path, sqlite3.Connection] = {}


class NoRoom(InputError):
    """There is no such room, or there is none any more."""


def path() -> Path:
    folder = os.environ.get(DATA_VARIABLE) or user_data_path("ranking-explorer", appauthor=False)
    return Path(folder) / "rooms.sqlite"


def _connect(file: Path) -> sqlite3.Connection:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    file.touch(mode=0o600)
    db = sqlite3.connect(file, _PATIENCE, isolation_level=None, check_same_thread=False)
    try:
        for pragma in "journal_mode=WAL", "synchronous=NORMAL", "foreign_keys=1", "secure_delete=1":
            db.execute(f"PRAGMA {pragma}")
        with db:
            db.execute("BEGIN IMMEDIATE")
            [version] = db.execute("PRAGMA user_version").fetchone()
            if version == 0:
                for statement in (*_SCHEMA.split(";"), f"PRAGMA user_version={VERSION}"):
                    db.execute(statement)
            elif version != VERSION:
                raise sqlite3.DatabaseError("a newer release has written them")
    except sqlite3.Error:
        db.close()
        raise
    return db


@contextmanager
def _connection(create: bool = False) -> Iterator[sqlite3.Connection]:
    file = path()
    try:
        with _lock:
            if file not in _connections:
                if not (create or file.exists()):
                    raise NoRoom("There is no such room.")
                _connections[file] = _connect(file)
            yield _connections[file]
    except (OSError, sqlite3.Error) as error:
        where = "the server's data folder" if limits.hosted() else file.parent
        raise InputError(
            f"Rooms cannot be kept in {where}: {getattr(error, 'strerror', None) or error}. "
            "Whoever starts the server can name another folder with --data."
        ) from None


@contextmanager
def transaction(*, write: bool = False, create: bool = False) -> Iterator[sqlite3.Connection]:
    """When the block has ended, what it wrote outlives this process."""
    with _connection(create) as db, db:
        db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        yield db


def sweep() -> None:
    """Delete the rooms that have expired, and leave nothing deleted in the write-ahead log."""
    with _connection() as db:
        db.execute("DELETE FROM rooms WHERE expires <= ?", (time.time(),))
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
