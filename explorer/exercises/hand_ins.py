"""The small versioned file that a learner gives to the teacher."""

import re
from collections.abc import Mapping

import msgspec

from explorer import limits
from explorer.errors import InputError
from explorer.exercises.classroom import Classroom, checked_name
from explorer.exercises.progress import Record
from explorer.files.source import Openable, open_source
from explorer.text import quoted, short

FORMAT = "ranking-explorer-hand-in"
VERSION = 1


class Work(Record, frozen=True, kw_only=True):
    id: str
    version: int


class HandIn(msgspec.Struct, frozen=True):
    format: str
    version: int
    class_code: str
    alias: str
    set: str  # the hash of the set
    exercises: tuple[Work, ...]  # all of the set's, tried or not

    @property
    def records(self) -> dict[str, Record]:
        return {
            work.id: Record(work.answers, work.hints, work.explained) for work in self.exercises
        }


def hand_in_of(classroom: Classroom, alias: str, records: Mapping[str, Record]) -> HandIn:
    chosen = classroom.exercise_set
    work = tuple(
        Work(id=e.id, version=e.version, **msgspec.structs.asdict(records.get(e.id, Record())))
        for e in chosen.exercises
    )
    return HandIn(FORMAT, VERSION, classroom.code, alias, chosen.digest, work)


def write_hand_in(classroom: Classroom, alias: str, records: Mapping[str, Record]) -> bytes:
    hand_in = hand_in_of(classroom, alias, records)
    return msgspec.json.format(msgspec.json.encode(hand_in), indent=1) + b"\n"


def file_name(classroom: Classroom, alias: str) -> str:
    return re.sub(r"\W+", "-", f"{classroom.code} {alias}").strip("-") + ".hand-in.json"


def read_hand_in(given: Openable) -> HandIn:
    source = open_source(given)
    name = source.name
    limits.SCENARIO_BYTES.check(len(source.content()), name)
    stored = source.json()
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise InputError(f"{name} is not a hand-in from the workshop page.")
    if isinstance(stored.get("version"), int) and stored["version"] != VERSION:
        raise InputError(
            f"{name} has format version {quoted(stored['version'])}, and this release reads "
            f"version {VERSION}."
        )
    try:
        hand_in = msgspec.convert(stored, HandIn)
        msgspec.json.encode(hand_in)
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        raise InputError(f"{name} is damaged: {short(str(error), 200)}.") from None
    limits.EXERCISES.check(len(hand_in.exercises), name)
    return msgspec.structs.replace(
        hand_in,
        class_code=checked_name(hand_in.class_code, f"{name}: the class code"),
        alias=checked_name(hand_in.alias, f"{name}: the alias"),
    )
