"""Break each assumption of the proof, and see what the PRP order loses."""

import streamlit as st
from explorer.ui.output import Number

from explorer.figures import assumptions as figures
from explorer.scenarios import assumptions, experiments
from explorer.ui import assumption_notes, board, challenges, controls, output, shell, state, toolbar

TOOLS: tuple[board.Tool, ...] = ("sort", "shuffle", "undo", "reset")

shell.enter()
slot = state.slot(assumptions.Assumptions())
tools = shell.heading(
    "Assumptions",
    "The proof rests on four assumptions. Pick one, and move its slider until it breaks.",
)
toolbar.show(tools, slot, assumptions.EXAMPLES)


def dial(field: str, label: str) -> controls.Dial:
    return controls.Dial(field, label, *assumptions.RANGES[field], step=0.05)


def estimates() -> None:
    result = slot.solved(experiments.estimates)
    cards, charts = st.columns([2, 3], gap="medium")
    with charts:
        numbers = [
            Number("The order loses", f"{result.order_loss:.3f}", "yours"),
            Number("The threshold loses", f"{result.threshold_loss:.3f}", "loss"),
        ]
        output.readout("experiment", numbers, result.sentence)
        left, right = st.columns(2)
        with left:
            output.chart("loss-by-noise", figures.loss_by_noise(result))
        with right:
            output.chart("loss-by-bias", figures.loss_by_bias(result))
    with cards:
        controls.dials(slot, "estimates", dial("noise", "Noise"), dial("bias", "Bias"))
        board.edit(
            slot,
            notes=result.note,
            threshold=assumptions.THRESHOLD,
            tools=("undo", "reset"),
            movable=False,
            height=340,
        )


def contest() -> None:
    scenario = slot.scenario
    swept = slot.kept("sweep", experiments.sweep_key(scenario), lambda: experiments.sweep(scenario))
    result = experiments.solve(scenario, swept)
    now = result.now
    cards, charts = st.columns([2, 3], gap="medium")
    with charts:
        numbers = [
            Number("Your order", f"{now.yours:.3f}", "yours"),
            Number("PRP order", f"{now.prp.value:.3f}", "best"),
            *([Number("Greedy", f"{now.greedy.value:.3f}", "loss")] if now.greedy else []),
            Number(result.contest.rule, f"{now.best.value:.3f}", "other"),
        ]
        output.readout("experiment", numbers, result.sentence)
        left, right = st.columns(2)
        with left:
            output.chart("values", figures.values(result))
        with right:
            output.chart("losses", figures.losses(result))
    with cards:
        controls.dials(slot, "contest", dial(result.contest.field, result.contest.dial))
        top = assumptions.DEPENDENCE_TOP
        board.edit(
            slot,
            kind="plain" if now.greedy else "probability",
            columns=("relevant", "highly") if scenario.experiment == "grades" else (),
            notes=now.notes.__getitem__,
            lines={top: f"top {top}"} if now.greedy else None,
            tools=TOOLS,
            height=340,
        )
        controls.button(slot, "Move to the best order", experiments.mended)


@shell.stage
def stage() -> None:
    names = assumption_notes.NAMES
    controls.choice(slot, "experiment", "Assumption", names, label_visibility="collapsed")
    st.markdown(assumption_notes.DIALS[slot.scenario.experiment])
    (estimates if slot.scenario.experiment == "estimates" else contest)()


@shell.details
def details() -> None:
    assumption_notes.show(slot)


challenges.show("assumptions")
shell.references(
    "Robertson (1977), *The probability ranking principle in IR*.",
    "Manning, Raghavan and Schütze (2008), *Introduction to Information Retrieval*, section 11.2.",
)
