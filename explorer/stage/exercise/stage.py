"""A stage with exercises, whose progress the browser stores."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from explorer.errors import InputError
from explorer.exercises.dice import folded
from explorer.exercises.exercise import Exercise
from explorer.exercises.progress import Progress
from explorer.scenarios.base import Edit, Gone, S
from explorer.scenarios.edits import BoardEdit
from explorer.stage.commands import Choose, Reset, Undo
from explorer.stage.exercise.attempt import Attempt, Draft
from explorer.stage.stage import Outcome, Stage

_PREFIX = "ranking-explorer-progress-"  # of keys in localStorage: a stored format
_MOST_COPIES = 8
_MOST_ATTEMPTS = 400
_LONGEST_CHOICE = 20_000  # characters, in a snapshot


@dataclass
class ProgressCopy:
    """The stage's copy of what the browser stores under one key, with the attempts under way."""

    progress: Progress = field(default_factory=Progress)
    receipt: str = ""  # of the browser's last ``ReadProgress``
    ready: bool = False  # it holds the learner's earlier work
    problem: str = ""
    attempts: dict[str, Attempt] = field(default_factory=dict)


class _Snapshot(msgspec.Struct, omit_defaults=True):
    """Enough to apply an edit that was on its way, before the browser's progress has been read."""

    scenario: str = ""
    choices: dict[str, bool | int | str] = {}
    progress: Progress | None = None
    drafts: dict[str, Draft] = {}


class ExerciseStage(Stage[S]):
    """A subclass says where progress is stored, and which exercise an entry in it stands for."""

    def __init__(self) -> None:
        super().__init__()
        self.copies: dict[str, ProgressCopy] = {}  # by key
        self._last_board = ""

    @property
    def store(self) -> str:
        """The end of the key under which progress is stored. It holds no slash."""
        raise NotImplementedError

    @property
    def class_code(self) -> str:
        raise NotImplementedError

    def exercise(self, entry: str) -> Exercise | None:
        raise NotImplementedError

    def aliases_at_work(self) -> Collection[str]:
        """Whose records, by folded alias, an edit from the present screen may need."""
        return self.copy.progress.records.keys()

    @property
    def copy(self) -> ProgressCopy:
        key = _PREFIX + self.store
        if key not in self.copies:
            # The last classes stay, since the browser may not have stored their last answers yet.
            used = [(k, old) for k, old in self.copies.items() if old.progress != Progress()]
            self.copies = {**dict(used[-_MOST_COPIES:]), key: ProgressCopy()}
        return self.copies[key]

    def read_progress(self, key: str, receipt: str, text: str) -> None:
        if (copy := self.copies.get(key)) is None:
            raise Gone
        copy.receipt, copy.ready, copy.problem = receipt, True, ""
        try:
            if text:
                copy.progress.absorb(text)
        except InputError as error:
            copy.problem = f"{error} You are starting afresh."
        for attempt in copy.attempts.values():
            attempt.catch_up()

    def attempt(self, entry: str, alias: str) -> Attempt:
        copy, name = self.copy, f"{self.store}/{entry}/{folded(alias)}"
        if name not in copy.attempts:
            if (exercise := self.exercise(entry)) is None:
                raise Gone
            if len(copy.attempts) >= _MOST_ATTEMPTS:
                del copy.attempts[next(iter(copy.attempts))]
            question = exercise.variant(self.class_code, alias)
            copy.attempts[name] = Attempt(name, exercise, question, copy.progress.of(alias), entry)
        return copy.attempts[name]

    def named(self, name: str) -> Attempt:
        """The attempt that an edit names."""
        store, _, rest = name.partition("/")
        entry, _, alias = rest.partition("/")
        if store != self.store or alias not in self.copy.progress.records:
            raise Gone
        return self.attempt(entry, alias)

    def apply(self, edit: Edit, gesture: int | None = None) -> Outcome | None:
        """An edit of a board goes to that board alone, so its Undo cannot reach an answer."""
        if not isinstance(edit, BoardEdit | Undo | Reset):
            return super().apply(edit, gesture)
        self.revision += 1
        self._last_board = edit.board
        with suppress(Gone):
            self.named(edit.board).board.apply(edit, gesture)
        return None

    def snapshot(self) -> str:
        copy, aliases, opening = self.copy, self.aliases_at_work(), type(self).choices
        choices = {
            name: "" if isinstance(value, str) and len(value) > _LONGEST_CHOICE else value
            for name, value in self.choices.items()
            if value != opening[name]
        }
        records = {alias: copy.progress.of(alias) for alias in aliases}
        progress = msgspec.structs.replace(copy.progress, records=records) if copy.ready else None
        drafts = {
            name: attempt.draft
            for name, attempt in copy.attempts.items()
            if name.split("/", 2)[2] in aliases
            and (name == self._last_board or not attempt.finished)
            and attempt.draft != Draft()
        }
        kept = _Snapshot(super().snapshot(), choices, progress, drafts)
        return "" if kept == _Snapshot() else msgspec.json.encode(kept).decode()

    def restore(self, snapshot: str) -> None:
        try:
            kept = msgspec.json.decode(snapshot.encode(errors="replace"), type=_Snapshot)
        except (msgspec.DecodeError, RecursionError):
            raise InputError("What you had typed could not be brought back.") from None
        if kept.scenario:
            super().restore(kept.scenario)
        for name, value in kept.choices.items():
            Choose(name, value).run(self)
        if kept.progress is not None:
            self.copy.progress, self.copy.ready = kept.progress, True
        for name, draft in list(kept.drafts.items())[:_MOST_ATTEMPTS]:
            with suppress(Gone):
                attempt = self.named(name)
                attempt.resume(draft)
                self._last_board = name if attempt.finished else self._last_board
