"""The tabs of the stopping page."""

import streamlit as st

from explorer import text
from explorer.errors import InputError
from explorer.figures import calibration as calibration_figures
from explorer.figures import stopping as figures
from explorer.scenarios.stopping import solve as stopping
from explorer.scenarios.stopping import wording as said
from explorer.scenarios.stopping.calibration import calibrated, to_costs
from explorer.scenarios.stopping.model import Stopping
from explorer.stopping import wording
from explorer.ui import controls, output, shell, state

Slot = state.Slot[Stopping]


def test(slot: Slot) -> None:
    working = stopping.working(slot.scenario, slot.solved(stopping.solve))
    words, picture = st.columns(2, gap="medium")
    with words:
        st.markdown(
            "The test uses no scores. It supposes that you have missed the target, and asks how "
            "surprising your recent reading would then be. A ranking that beats chance makes it "
            "cautious; in random order, looked at often, it can err a little more than its level "
            "says. It cannot see wrong labels, or documents that your search never found."
        )
        if working is None:
            st.info("This review has no p-value. The Tested recall card says why.")
            return
        sentence, formula = said.working(slot.solved(stopping.solve), working)
        st.markdown(text.markdown(sentence))
        output.formula(formula)
    with picture:
        output.chart("p-values", figures.p_values(working))


def calibration(slot: Slot) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.choice(
            slot,
            "method",
            "Map from score to probability",
            {"logistic": "Logistic", "isotonic": "Isotonic"},
        )
        handover = st.container(width="content")
    try:
        fit = slot.solved(calibrated)
    except InputError as error:
        st.info(text.markdown(str(error)))
        return
    if handover.button("Open on Costs", icon=":material/balance:", size="medium"):
        with shell.refusals():
            about = f"From {slot.scenario.listing.name}, after {slot.scenario.method} calibration."
            state.open_on_page(to_costs(slot.scenario, fit), about)
    output.readout("calibration", [], said.calibration(fit))
    left, right = st.columns(2, gap="medium")
    with left:
        curve = calibration_figures.calibration_map(
            fit.calibration, fit.scores, fit.labels, fit.threshold
        )
        output.chart("calibration-map", curve)
        shell.aside(
            "The answers above always use the logistic map. An isotonic one can give 0 to "
            "everything below the last relevant document that you read."
        )
        output.table("calibrated", "Ranked by raw score", said.calibrated_table(fit))
    with right:
        if held_out := fit.calibration.held_out:
            output.chart("reliability", calibration_figures.reliability_diagram(held_out))
        shell.aside(said.calibration_check(fit))
        output.table(
            "losses", "One order and one threshold: the real loss", said.loss_table(fit), digits=1
        )


def replay(slot: Slot) -> None:
    with st.spinner("Replaying the review"):
        past = slot.solved(stopping.replayed)
    if past is None:
        st.info(
            "A replay needs a score and a label for every document, and one that is relevant. "
            "To see one, choose “A finished review” under **Examples**."
        )
        return
    numbers, picture = st.columns(2, gap="medium")
    with numbers:
        st.markdown(
            f"{wording.replay_method(past)} Hindsight is the least reading that reached the target."
        )
        output.table("replay", "What each rule would truly have got", said.replay_table(past))
    with picture:
        output.chart("gain", figures.gain(past, slot.scenario.recall))


def record(slot: Slot) -> None:
    st.markdown("For your methods section. **Record of the decision**, above, saves it as a file.")
    st.code(slot.solved(stopping.record), language=None, wrap_lines=True)
