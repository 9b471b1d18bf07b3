"""What a teacher does. Those that name a poll name its round too."""

from typing import TYPE_CHECKING, Annotated

from msgspec import Meta
from msgspec.structs import replace

from explorer.room import polls, store
from explorer.room.model import Round
from explorer.scenarios.base import Gone
from explorer.stage.commands import Choose
from explorer.stage.stage import Command, Outcome

if TYPE_CHECKING:
    from explorer.room.present import PresentStage

Serial = Annotated[int, Meta(ge=1, le=2**53)]


def _on_slide(stage: "PresentStage", name: str) -> polls.Poll:
    for poll in polls.POLLS[stage.at]:
        if poll.name == name:
            return poll
    raise Gone


class OpenRoom(Command, frozen=True):
    def run(self, stage: "PresentStage") -> None:
        if stage.room is None:
            stage.enter(store.open_room(stage.at))
            Choose("invitation", True).run(stage)


class Reveal(Command, frozen=True):
    poll: str
    round: Serial

    def run(self, stage: "PresentStage") -> None:
        name, number = _on_slide(stage, self.poll).name, self.round
        stage.change(lambda state: state.with_round(name, Round(number), Round(number, True)))


class AskAgain(Command, frozen=True):
    poll: str
    round: Serial

    def run(self, stage: "PresentStage") -> None:
        name, number = _on_slide(stage, self.poll).name, self.round
        stage.change(
            lambda state: state.with_round(
                name, Round(number, state.round(name).revealed), Round(number + 1)
            )
        )


class TryOrder(Command, frozen=True):
    """Put one of the room's orders on the slide's cards."""

    step: str
    order: tuple[int, ...]

    def run(self, stage: "PresentStage") -> None:
        step = stage.step(self.step)
        stage.put_desk(step, step.start.ordered(self.order))


class Lock(Command, frozen=True):
    value: bool

    def run(self, stage: "PresentStage") -> None:
        stage.in_charge.change(lambda state: replace(state, locked=self.value))


class Exercise(Command, frozen=True):
    """Turn the phones to the class set, or back to the slide."""

    value: bool

    def run(self, stage: "PresentStage") -> None:
        stage.change(lambda state: replace(state, exercising=self.value and bool(state.classroom)))


class AttachPlan(Command, frozen=True):
    """A name that is no plan's gives the standard set."""

    name: str

    def run(self, stage: "PresentStage") -> None:
        stage.attach_plan(self.name)


class AttachLink(Command, frozen=True):
    value: str

    def run(self, stage: "PresentStage") -> None:
        if self.value.strip():
            stage.attach_link(self.value)


class RemoveLearner(Command, frozen=True):
    value: Serial

    def run(self, stage: "PresentStage") -> None:
        stage.in_charge.remove(self.value)


class CopyTeachersLink(Command, frozen=True):
    def run(self, stage: "PresentStage") -> Outcome:
        return {"url": f"{stage.root()[0]}/present#s={stage.in_charge.secret}"}


class LeaveRoom(Command, frozen=True):
    def run(self, stage: "PresentStage") -> None:
        stage.leave()


class DeleteRoom(Command, frozen=True):
    def run(self, stage: "PresentStage") -> None:
        stage.in_charge.delete()
        stage.leave()


TEACHING_EDITS = (
    *(OpenRoom, Reveal, AskAgain, TryOrder, Lock, Exercise, AttachPlan, AttachLink),
    *(RemoveLearner, CopyTeachersLink, LeaveRoom, DeleteRoom),
)
