"""May a reviewer stop reading?"""

from functools import partial

import streamlit as st

from explorer import text
from explorer.figures import stopping as figures
from explorer.scenarios.stopping import examples, model
from explorer.scenarios.stopping import solve as stopping
from explorer.scenarios.stopping.wording import FILE_ORDER, TOTAL, on_page
from explorer.stopping import wording
from explorer.ui import challenges, controls, output, own_data, shell, state, stopping_tabs, toolbar

READER = own_data.Reader(
    "One row for each document: its **id**, its **score** if you have one, and its **label**: 1, "
    "0, or blank if not read yet. An **order** or **time** column gives the reading order. "
    "ASReview's export works as it comes; include the records not seen.",
    "id\tscore\tlabel\torder\nA17\t0.91\t1\t1\nB02\t0.88\t0\t2\nC45\t0.73",
    model.read,
)
DIALS = (
    controls.Dial("recall", "Target recall", 0.5, 1),
    controls.Dial("confidence", "Confidence", 0.5, 0.99, open_ended=True),
    controls.Dial("false_alarm", "Cost of a false alarm", 0, 10, 0.5, open_ended=True),
    controls.Dial("miss", "Cost of a miss", 0, 100, 0.5, open_ended=True),
)
BANNERS = {"stop": st.success, "check": st.warning, "continue": st.info, "unknown": st.warning}

shell.enter()
slot = state.slot(examples.UNDER_WAY)
tools = shell.heading(
    "Stopping",
    "May a reviewer stop reading? Move the target recall, and watch three rules disagree.",
)
toolbar.show(tools, slot, examples.EXAMPLES, READER)


@shell.stage
def stage() -> None:
    result = slot.solved(stopping.solve)
    hidden = state.visitor().answers_hidden
    verdict = wording.verdict(result.advice, result.goal)
    if hidden:
        st.info(f"{wording.progress(result.advice)} May the reviewer stop? Press Reveal to see.")
    else:
        sentence = text.markdown(on_page(verdict.sentence))
        BANNERS[verdict.kind](f"**{sentence}** {wording.progress(result.advice)}")
    settings, picture = st.columns([2, 3], gap="medium")
    with settings:
        controls.dials(slot, "goal", *DIALS)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            controls.typed(
                slot,
                "total",
                TOTAL,
                slot.scenario.total_text,
                model.Stopping.with_total,
                placeholder=f"{len(slot.scenario.listing.labels):,} listed",
                help="All documents, read or not. Needed when the file lists only some.",
                width=150,
            )
            controls.switch(slot, "file_order", FILE_ORDER)
    with picture:
        output.chart("progress", figures.progress(result))
    answers = wording.answers(result.advice, result.goal)
    for card, answer in zip(st.columns(3, border=True, gap="xsmall"), answers, strict=True):
        headline = f"{answer.title}: **{'?' if hidden else answer.headline}**"
        working = "" if hidden else f"  \n:small[{text.markdown(on_page(answer.sentence))}]"
        card.markdown(f"{headline}{working}\n\n:small[*{answer.assumes} {answer.track_record}*]")
    if (warnings := wording.warnings(result.advice)) and not hidden:
        st.warning("\n".join(f"- {text.markdown(on_page(notice.message))}" for notice in warnings))


@shell.details
def details() -> None:
    with st.container(horizontal=True):
        output.download(
            "Reading list",
            lambda: stopping.reading_list(slot.scenario),
            "reading-list.csv",
            "text/csv",
        )
        output.download(
            "Record of the decision",
            lambda: stopping.record(slot.scenario).encode("utf-8-sig"),
            "stopping-record.txt",
            "text/plain",
        )
    tabs = {
        "The test": stopping_tabs.test,
        "Calibration": stopping_tabs.calibration,
        "Replay": stopping_tabs.replay,
        "Record": stopping_tabs.record,
    }
    if finished := slot.solved(stopping.solve).can_replay:
        tabs = {"Replay": stopping_tabs.replay} | tabs
    key = "finished" if finished else "stopping"
    shell.tabs(key, {name: partial(draw, slot) for name, draw in tabs.items()})


challenges.show("stopping")
shell.references(
    "Callaghan and Müller-Hansen (2020), *Statistical stopping criteria for automated screening in "
    "systematic reviews*, Systematic Reviews 9, 273.",
    "The 30 real reviews are the CLEF TAR 2017 test topics, labelled by Cochrane review authors "
    "and ranked by the AMC run. A better ranking may give other results.",
)
