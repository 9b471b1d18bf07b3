"""The view for the teacher's eyes: who is here, who is stuck, the gradebook and the room's keys."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING

from explorer.exercises.catalogue import PLANS
from explorer.lesson.parts import group
from explorer.room import marking
from explorer.room.model import Learner, Room
from explorer.room.slides import anchor, button, deck, exercise_switch, join_link, tally
from explorer.room.teaching import (
    AttachLink,
    AttachPlan,
    CopyTeachersLink,
    DeleteRoom,
    LeaveRoom,
    Lock,
    RemoveLearner,
)
from explorer.stage import controls, parts
from explorer.stage.commands import Choose
from explorer.stage.parts import Part, Parts
from explorer.text import counted, markdown

if TYPE_CHECKING:
    from explorer.room.present import PresentStage

_MOST_MISTAKES = 6


def view(stage: "PresentStage") -> Parts:
    room = stage.room
    assert room is not None
    top = parts.row(
        parts.prose(f"## Room {room.code}"),
        button("Slides", Choose("register", False), primary=True, removes=True),
        exercise_switch(stage),
        anchor("Join link", join_link(stage, room), new_tab=True),
        parts.plain("This view shows aliases. Keep it off the projector.", "small"),
    )
    left = [*_learners(stage), *_mistakes(stage)]
    return deck(
        stage, group("stack register", top, parts.columns([3, 2], left, [_set(stage), _room(room)]))
    )


def _learners(stage: "PresentStage") -> Parts:
    learners, attached = stage.learners(), bool(stage.state.classroom)
    grades = stage.grades() if attached else None
    papers = stage.marker().papers if attached else {}

    def line(learner: Learner) -> tuple[bool, str, str, str, int]:
        if (paper := papers.get(learner.id)) is None:
            return False, learner.name, "", "Has no alias yet" * attached, learner.id
        stuck, where = marking.standing(paper, stage.work().get(learner.id))
        right = f"{sum(map(paper.right, paper.verdicts))} of {len(paper.verdicts)}"
        return stuck, learner.name, right, where, learner.id

    lines = sorted(map(line, learners), key=lambda line: not line[0])
    stuck = sum(line[0] for line in lines)
    book = None
    if grades and grades.papers:
        book = controls.download("Gradebook", "gradebook.csv", "text/csv", grades.gradebook_csv)
    heading = f"### {counted(len(learners), 'learner')}" + f", {stuck} stuck" * bool(stuck)
    return [
        parts.row(parts.prose(heading), book, key="learners"),
        Part("roll", {"lines": lines, "remove": RemoveLearner(1)}) if lines else None,
    ]


def _mistakes(stage: "PresentStage") -> Parts:
    tallies = stage.grades().tallies if stage.state.classroom else []
    made = sorted(((n, t, m) for t in tallies for m, n in t.mistakes), key=lambda one: -one[0])
    rows = [
        tally(mistake.name, [("", count, t.tried)], "wrong", t.exercise.title)
        for count, t, mistake in made[:_MOST_MISTAKES]
    ]
    return [parts.prose("### The commonest mistakes"), group("spread", *rows)] if rows else []


def _set(stage: "PresentStage") -> Part:
    about = "Attach a class set, and you see the work on it here as it happens."
    if stage.state.classroom:
        classroom = stage.marker().classroom
        title = f"**{markdown(classroom.title)}**: " if classroom.title else ""
        about = (
            f"{title}{counted(len(classroom.exercise_set.exercises), 'exercise')}, with the class "
            f"code {markdown(classroom.code)}. If you choose another set, the work on this one is "
            "kept, and comes back with it."
        )
    plans = (button(name, AttachPlan(name)) for name in (*PLANS, "All exercises"))
    return parts.box(
        parts.prose(f"### Exercises\n\n{about}"),
        parts.row(*plans, controls.dialog_button("Your own set (TOML)", "set")),
        controls.field("Or paste a class link from the workshop", AttachLink("")),
        key="set",
    )


def _room(room: Room) -> Part:
    day = datetime.fromtimestamp(room.expires, UTC)
    kept = (
        f"The server keeps the votes, aliases and answers until {day.day} {day:%B %Y}. The "
        "teacher's link opens this room on any device, so give it to nobody. This browser "
        "remembers it until you leave."
    )
    leave = parts.disclosure(
        "Leave",
        parts.plain("The room stays, and only the teacher's link leads back to it."),
        button("Leave the room", LeaveRoom()),
    )
    delete = parts.disclosure(
        "Delete",
        parts.plain("The votes and the gradebook go for good."),
        button("Delete the room", DeleteRoom()),
    )
    return parts.box(
        parts.prose(f"### The room\n\n{kept}"),
        controls.toggle("Lock the room", Lock(room.state.locked), "No new phone can join."),
        parts.row(controls.copy_link("Copy the teacher's link", CopyTeachersLink()), leave, delete),
        key="room",
    )
