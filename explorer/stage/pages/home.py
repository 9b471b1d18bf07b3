"""The home page's two puzzles."""

from functools import partial

from explorer.scenarios import orderings, puzzles
from explorer.scenarios.diversity import JAGUAR, Diversity
from explorer.scenarios.edits import Move
from explorer.stage import controls, parts
from explorer.stage.parts import Number, Part, Parts
from explorer.stage.stage import Stage


def _readout(label: str, puzzle: puzzles.Puzzle) -> Part:
    best = Number("Best possible", f"{puzzle.goal:.0%}", "best")
    return parts.readout([Number(label, f"{puzzle.value:.0%}", puzzle.tone), best], puzzle.sentence)


def best_order(stage: Stage[orderings.Orderings]) -> Parts:
    return [
        controls.board(stage, tools=(), editable=False),
        _readout("A reader's expected precision", puzzles.best_order(stage.scenario)),
    ]


def serve_everyone(stage: Stage[Diversity]) -> Parts:
    notes = partial(puzzles.audience, stage.scenario)
    return [
        controls.board(stage, kind="plain", notes=notes, lines={2: "top 2"}, tools=()),
        _readout("Users with a hit in the top two", puzzles.serve_everyone(stage.scenario)),
    ]


class FirstPuzzle(Stage[orderings.Orderings]):
    start = orderings.FOUR_DOCUMENTS
    edits = (Move,)
    panels = {"main": best_order}


class SecondPuzzle(Stage[Diversity]):
    start = JAGUAR
    edits = (Move,)
    panels = {"main": serve_everyone}
