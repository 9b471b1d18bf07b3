"""The stage of the workshop page: a learner's exercises, setting up a class, and grading."""

import hashlib
from collections.abc import Collection

from explorer import limits
from explorer.exercises.classroom import Classroom
from explorer.exercises.dice import folded
from explorer.exercises.exercise import Exercise
from explorer.scenarios.base import Edit
from explorer.stage import controls, parts
from explorer.stage.commands import Choose, OpenLink
from explorer.stage.exercise import view
from explorer.stage.exercise.edits import EXERCISE_EDITS
from explorer.stage.exercise.stage import ExerciseStage
from explorer.stage.pages.workshop import grading, learner, set_up, worksheets
from explorer.stage.parts import Part, Parts
from explorer.stage.stage import Outcome
from explorer.text import counted, markdown


def tools(stage: "WorkshopStage") -> Parts:
    """Whoever came by a class link is a learner: ``page.css`` then hides the teacher's tabs."""
    if not stage.choices["learner"]:
        return [controls.copy_link()]
    teach = controls.button("I am the teacher", Choose("learner", False))
    return [Part("group", {"look": "row as-learner"}, [teach, controls.copy_link()])]


def caption(stage: "WorkshopStage") -> Parts:
    """It is on show whichever tab is open, so it also keeps the progress."""
    title = markdown(stage.scenario.title)
    return [parts.prose(f"**{title}**") if title else None, view.storage(stage)]


def _store(classroom: Classroom) -> str:
    name = f"{folded(classroom.code)}\n{classroom.exercise_set.digest}"
    return hashlib.sha256(name.encode()).hexdigest()[:16]


class WorkshopStage(ExerciseStage[Classroom]):
    start = Classroom()
    edits = (
        *EXERCISE_EDITS,
        *learner.EDITS,
        *set_up.EDITS,
        grading.ClearHandIns,
        worksheets.Prepare,
    )
    choices = {
        "code": start.code,  # as typed for Start
        "alias": "",
        "learner": False,
        "page-address": "",  # as the browser has it
        "address": "",  # as the teacher has typed it
        "aliases": "A\nB",
    }
    panels = {
        "main": learner.main,
        "tools": tools,
        "caption": caption,
        "set-up": set_up.panel,
        "grade": grading.panel,
    }
    hand_ins: tuple[tuple[str, bytes], ...] = ()  # files, each with its name

    @property
    def store(self) -> str:
        return self.solved(_store)

    @property
    def class_code(self) -> str:
        return self.scenario.code

    def exercise(self, entry: str) -> Exercise | None:
        return next((e for e in self.scenario.exercise_set.exercises if e.id == entry), None)

    def aliases_at_work(self) -> Collection[str]:
        alias = self.copy.progress.alias
        return [folded(alias)] if alias else []

    def put(self, scenario: Classroom, gesture: int | None = None) -> None:
        super().put(scenario, gesture)
        self.choices = {**self.choices, "code": scenario.code}

    def apply(self, edit: Edit, gesture: int | None = None) -> Outcome | None:
        outcome = super().apply(edit, gesture)
        # Only Set up a class asks for the page's address, so a tab that has told it is a teacher's.
        if isinstance(edit, OpenLink) and not (self.choices["page-address"] or self.hand_ins):
            Choose("learner", True).run(self)
        return outcome

    def add_hand_ins(self, files: Collection[tuple[str, bytes]]) -> None:
        pile = (*self.hand_ins, *files)
        place = f"A pile of {counted(len(pile), 'hand-in')}"
        limits.HAND_INS.check(len(pile), place)
        limits.UPLOAD_BYTES.check(sum(len(content) for _, content in pile), place)
        self.hand_ins = pile
