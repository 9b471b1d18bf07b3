"""The stage of the estimators page."""

import math
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from explorer import text
from explorer.errors import InputError
from explorer.estimators.models import NAMES
from explorer.figures import estimators as figures
from explorer.figures.calibration import reliability_diagram
from explorer.figures.style import document_colours
from explorer.scenarios import codec, estimators
from explorer.scenarios.estimators import Estimators, Result, handover, threshold, wording, working
from explorer.scenarios.estimators.edits import Ask, ChooseTopic, ClearMarks, Inspect, Mark, Reword
from explorer.scenarios.estimators.solve import MEASURES, SHOWN, ResultList, search_inputs
from explorer.stage import controls, parts, toolbar
from explorer.stage.commands import Choose, Reset, Undo, hand_over
from explorer.stage.controls import Dial
from explorer.stage.pages.estimators.calibration import OpenOn, calibration
from explorer.stage.pages.estimators.lists import main
from explorer.stage.pages.estimators.tabs import (
    OpenOnMetrics,
    derivation,
    learning,
    network,
    score_parts,
)
from explorer.stage.parts import Number, Part, Parts
from explorer.stage.stage import Command, Outcome, Stage
from explorer.theory.calibration import METHODS, TOO_FEW_TO_CHECK


def source(stage: Stage[Estimators]) -> Parts:
    about = "The sample documents were written for this page, with model-labelled judgments."
    return [None if stage.scenario.corpus else parts.plain(about, "small")]


class EstimatorsStage(Stage[Estimators]):
    start = estimators.COFFEE
    examples = estimators.EXAMPLES
    edits = (Ask, ChooseTopic, Reword, Mark, ClearMarks, Inspect, OpenOnMetrics, OpenOn)
    panels = toolbar.panels(main, score_parts, learning, network, derivation, calibration, source)
    choices = {"step": working.STEPS[0]}  # noqa: RUF012 (replaced, never changed)

    def link(self) -> str | None:
        """A collection that is too large for a link is not written out again at each edit."""
        corpus, topics = data = self.scenario.corpus, self.scenario.topics
        fits = self.kept(
            "fits", data, lambda: codec.to_link(Estimators(corpus=corpus, topics=topics))
        )
        return fits and super().link()
