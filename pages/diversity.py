"""An ambiguous query, on which sorting by probability can leave users with nothing."""

from functools import partial

import streamlit as st
from explorer.ui.output import Number
from explorer.ui.own_data import Reader

from explorer.figures import diversity as figures
from explorer.scenarios import diversity, diversity_examples
from explorer.ui import best_order, board, challenges, controls, output, shell, state, toolbar
from explorer.ui import diversity_tabs as tabs

WANTED = (
    "One row for each document: its name, then its probability of relevance to each intent. "
    "The header names the intents. A row named *share* may give their shares; else they are equal."
)
SAMPLE = "name\tcar\tanimal\nshare\t60%\t40%\nDealer\t0.9\t0\nZoo\t0\t0.8"

shell.enter()
slot = state.slot(diversity_examples.JAGUAR)
tools = shell.heading(
    "Diversity", "A query like “jaguar” has several meanings. Drag until every user gets a hit."
)
toolbar.show(tools, slot, diversity_examples.EXAMPLES, Reader(WANTED, SAMPLE, diversity.read))


@shell.stage
def stage() -> None:
    scenario, result = slot.scenario, slot.solved(diversity.solve)
    cards, charts = st.columns([2, 3], gap="medium")
    with charts:
        relevant, served = result.yours.at(scenario.k)
        numbers = [
            Number(f"Relevant in your top {scenario.k:,}", f"{relevant:.2f}", "yours"),
            Number("Users served", f"{served:.1%}", "yours"),
            Number("Expected search length", f"{result.search_length:.2f}"),
        ]
        output.readout("diversity", numbers, result.sentence)
        left, right = st.columns(2)
        with left:
            output.chart("relevant-in-top-k", figures.relevant_by_cutoff(result))
        with right:
            output.chart("at-least-one", figures.served_by_cutoff(result))
    with cards:
        st.markdown(tabs.users(scenario))
        board.edit(
            slot,
            columns=scenario.intents,
            notes=lambda position: f"p = {scenario.model.probabilities[position]:.3g}",
            lines={scenario.k: f"top {scenario.k}"},
            height=440,
        )
        last = max(len(scenario.documents), 2)
        cutoff = controls.Dial("cutoff", "Cutoff k", 1, last, step=1, open_ended=True)
        controls.dials(slot, "cutoff", cutoff)
        controls.switch(
            slot,
            "independent",
            "Make the documents independent",
            help="Each keeps its overall probability p, but no longer depends on the intent.",
        )
    with charts:
        best_order.show(slot)


@shell.details
def details() -> None:
    sections = {
        "Why it fails": tabs.why,
        "Intents": tabs.intents,
        "Diversify": tabs.diversify,
        "Measures": tabs.measures,
        "Simulate": tabs.simulation,
    }
    shell.tabs("diversity", {name: partial(draw, slot) for name, draw in sections.items()})


challenges.show("diversity")
shell.references(
    "Robertson (1977), *The probability ranking principle in IR*.",
    "Carbonell and Goldstein (1998), *The use of MMR, diversity-based reranking for reordering "
    "documents and producing summaries*.",
    "Agrawal, Gollapudi, Halverson and Ieong (2009), *Diversifying search results*: IA-Select.",
    "Santos, Macdonald and Ounis (2010), *Exploiting query reformulations for web search result "
    "diversification*: xQuAD.",
)
