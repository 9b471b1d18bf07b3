"""What a phone does. An edit of a vote names its ballot: the poll and the round."""

from typing import TYPE_CHECKING, Annotated

from msgspec import Meta
from msgspec.structs import replace

from explorer.errors import InputError
from explorer.room.polls import GuessPoll
from explorer.scenarios.base import Gone
from explorer.stage.exercise.attempt import LONGEST_ANSWER
from explorer.stage.stage import Command

if TYPE_CHECKING:
    from explorer.room.join import JoinStage

Device = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]


class Identify(Command, frozen=True):
    """The secret that this browser keeps. A tab has only one."""

    value: Device

    def run(self, stage: "JoinStage") -> None:
        stage.device = stage.device or self.value
        if stage.choices["code"]:
            stage.join()


class Join(Command, frozen=True):
    """With the code that has been typed."""

    def run(self, stage: "JoinStage") -> None:
        stage.join()


class TakeAlias(Command, frozen=True):
    def run(self, stage: "JoinStage") -> None:
        stage.writing().take_alias(stage.choices["alias"])


class Vote(Command, frozen=True):
    """For the option in this place."""

    ballot: str
    option: Annotated[int, Meta(ge=0)]

    def run(self, stage: "JoinStage") -> None:
        poll, _ = stage.poll(self.ballot)
        if not isinstance(poll, GuessPoll) or self.option >= len(poll.guess.options):
            raise Gone
        stage.vote(self.ballot, (poll.guess.options[self.option].code,))


class Write(Command, frozen=True):
    ballot: str
    value: str

    def run(self, stage: "JoinStage") -> None:
        typed = self.value.strip()[: LONGEST_ANSWER + 1]
        stage.draft = replace(stage.draft_of(self.ballot), typed=typed)


class Send(Command, frozen=True):
    """The number that has been written, or the cards as they stand."""

    ballot: str

    def run(self, stage: "JoinStage") -> None:
        (poll, _), draft = stage.poll(self.ballot), stage.draft_of(self.ballot)
        if len(draft.typed) > LONGEST_ANSWER:
            raise InputError(f"An answer has at most {LONGEST_ANSWER} characters.")
        if poll.kind == "number":
            stage.vote(self.ballot, (draft.typed,))
        elif poll.kind and draft.cards:
            stage.vote(self.ballot, poll.on_cards(draft.cards))


ANSWERING_EDITS = (Identify, Join, TakeAlias, Vote, Write, Send)
