"""Where the scores come from: four retrieval models on real text."""

from functools import partial

import streamlit as st
from explorer.ui.controls import Dial

from explorer.scenarios import estimators
from explorer.scenarios.estimators import Estimators
from explorer.ui import (
    challenges,
    controls,
    estimators_inputs,
    estimators_tabs,
    estimators_threshold,
    output,
    ranking,
    shell,
    state,
    toolbar,
)

shell.enter()
slot = state.slot(estimators.COFFEE)
tools = shell.heading(
    "Estimators",
    "Type a query, then move a slider or mark a result (☆) and watch the order change.",
)
toolbar.show(tools, slot, estimators.EXAMPLES, dialog=partial(estimators_inputs.dialog, slot))


@shell.stage
def stage() -> None:
    result = slot.solved(estimators.solve)
    estimators_inputs.query_row(slot)
    with st.container(gap=None):
        output.readout("estimators", [], estimators.sentence(result))
        ranking.word_key(result)
    columns = st.columns(len(result.listings))
    for key, column in zip(result.listings, columns, strict=True):
        with column:
            ranking.show(slot, result, key)
    bim, bm25, likelihood, network = columns
    with bim:
        if slot.scenario.marked:
            controls.button(slot, "Clear my marks", Estimators.unmarked, size="medium")
        else:
            shell.aside("BIM, the Binary Independence Model, learns from your marks (☆).")
    with bm25:
        k1 = Dial("k1", "Repeats k1", high=4, step=0.05, open_ended=True)
        controls.dials(slot, "bm25", k1, Dial("b", "Length b"))
    with likelihood:
        controls.dials(
            slot, "mu", Dial("mu", "Smoothing μ", low=1, high=3000, step=1.0, open_ended=True)
        )
    with network:
        shell.aside("The query may use #and, #or, #not and #sum, as in #and(jaguar #not(car)).")


@shell.details
def details() -> None:
    sections = {
        "Parts of a score": estimators_tabs.parts,
        "Learning from marks": estimators_tabs.learning,
        "The network": estimators_tabs.network,
        "Why these scores": estimators_tabs.derivation,
        "Calibrate and cut": estimators_threshold.section,
    }
    shell.tabs("estimators", {name: partial(draw, slot) for name, draw in sections.items()})
    if slot.scenario.corpus is None:
        shell.aside(
            "The sample documents were written for this page, with model-labelled judgments."
        )


challenges.show("estimators")
shell.references(
    "Manning, Raghavan and Schütze (2008), *Introduction to Information Retrieval*, "
    "chapters 11 and 12.",
    "Turtle and Croft (1990), *Inference networks for document retrieval*.",
    "Robertson (1977), *The probability ranking principle in IR*.",
)
