"""The runs page keeps its files in memory, so it has no link, and its Undo covers uploads."""

from typing import Any

import msgspec

from explorer.errors import InputError
from explorer.evaluation.conventions import Conventions
from explorer.scenarios import runs
from explorer.scenarios.runs import Runs, wording
from explorer.scenarios.runs.edits import EDITS, ShowExample, ShowOwnFiles
from explorer.stage import controls, parts, toolbar
from explorer.stage.commands import Undo
from explorer.stage.pages.runs import cutting, files, results, shipping, tabs
from explorer.stage.parts import Parts
from explorer.stage.stage import TOO_LARGE, Stage


def tools(stage: Stage[Runs]) -> Parts:
    scenario = stage.scenario
    examples = {example.name: ShowExample(example.name) for example in runs.EXAMPLES}
    own = {"Back to your files": ShowOwnFiles()} if scenario.example and scenario.own.every else {}
    row = parts.row(
        controls.menu("Examples", {**examples, **own}),
        controls.dialog_button("Your data"),
        controls.button("Undo", Undo(), disabled=not stage.can_undo, switches=True),
    )
    return [row]


_PANELS = (
    *(results.main, tools, toolbar.caption, results.one_query, files.in_use),
    *(tabs.all_queries, tabs.statistics, tabs.notices, tabs.conventions, tabs.matches),
    *(cutting.where_to_cut, shipping.whether_to_ship, tabs.to_judge, tabs.export),
)


class _Kept(msgspec.Struct):
    example: str
    measure: str
    baseline: str
    rival: str
    conventions: dict[str, Any]


class RunsStage(Stage[Runs]):
    start = runs.START
    edits = (
        *EDITS,
        results.OpenOn,
        results.TypeQuery,
        tabs.TypeValue,
        tabs.TypeDepth,
        cutting.OpenOnCosts,
    )
    panels = {panel.__name__: panel for panel in _PANELS}
    choices = {"query": "", "shown": 10, "value": "", "depth": 0, "by_text": False}

    @property
    def caption(self) -> str:
        return wording.caption(self.scenario)

    def link(self) -> None:
        return None

    def open_link(self, link: str) -> None:
        raise InputError("The Runs page has no links. Load the files with Your data.")

    def snapshot(self) -> str:
        """An example and its choices can be rebuilt from their names and values. Files cannot."""
        scenario = self.scenario
        if scenario.own.every:
            return TOO_LARGE
        kept = _Kept(
            scenario.example,
            scenario.measure,
            scenario.baseline,
            scenario.rival,
            scenario.conventions.as_dict(),
        )
        return "" if scenario == self.start else msgspec.json.encode(kept).decode()

    def restore(self, snapshot: str) -> None:
        if snapshot == TOO_LARGE:
            raise InputError("Your files were kept only in memory. Please load them again.")
        try:
            kept = msgspec.json.decode(snapshot, type=_Kept)
        except (msgspec.DecodeError, UnicodeError):
            raise InputError("The choices that this tab kept cannot be read.") from None
        shown = Runs(kept.example, measure=kept.measure, baseline=kept.baseline, rival=kept.rival)
        self.scenario = shown.under(Conventions.of(kept.conventions))
