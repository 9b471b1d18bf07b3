"""The dialog in which people paste or upload their own documents, or open a saved scenario."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

import streamlit as st

from explorer import text
from explorer.errors import InputError, Notice
from explorer.files.columns import UnclearColumn
from explorer.files.source import Source, open_source, pasted
from explorer.scenarios import codec
from explorer.scenarios.base import S
from explorer.ui import shell, state


@dataclass(frozen=True)
class Reader(Generic[S]):
    """``read(scenario, source, columns)`` gives the scenario with the source's documents."""

    wanted: str
    sample: str
    read: Callable[[S, Source, Mapping[str, str]], tuple[S, Sequence[Notice]]]


def probabilities(
    read: Callable[[S, Source, Mapping[str, str]], tuple[S, Sequence[Notice]]],
) -> Reader[S]:
    wanted = (
        "One row for each document: its name and its probability. A column of true labels "
        "(1 or 0) is optional, and so is the header."
    )
    return Reader(wanted, "name\tprobability\nFirst paper\t0.8\nSecond paper\t35%", read)


def dialog(slot: state.Slot[S], reader: Reader[S] | None) -> None:
    @st.dialog("Your data" if reader else "Open", width="medium")
    def draw() -> None:
        source = _ask_for_source(reader)
        if source is not None:
            with shell.refusals():
                _load(slot, reader, source)

    draw()


def _ask_for_source(reader: Reader[S] | None) -> Source | None:
    if reader is None:
        upload = st.file_uploader("A scenario that you saved from this page")
    else:
        st.markdown(reader.wanted)
        upload = st.file_uploader("Upload CSV, TSV, xlsx, or a scenario that you saved")
        with st.form("paste", border=False):
            typed = st.text_area("Or paste from a spreadsheet", placeholder=reader.sample)
            submitted = st.form_submit_button("Use these documents", type="primary")
        # The choice outlasts the press, since the page may have to ask about a column.
        if submitted or upload is None:
            st.session_state["pasted-over"] = upload and upload.file_id
        if upload is None or st.session_state.get("pasted-over") == upload.file_id:
            upload = None
            if typed or submitted:
                with shell.refusals():
                    return pasted(typed)
    if upload is not None:
        with shell.refusals():
            return open_source(upload.getvalue(), upload.name)
    return None


def _load(slot: state.Slot[S], reader: Reader[S] | None, source: Source) -> None:
    notices: Sequence[Notice] = ()
    if reader is None or _is_json(source):
        scenario = codec.from_json(source.content(), type(slot.scenario), source.name)
    else:
        columns: dict[str, str] = {}
        while True:
            try:
                scenario, notices = reader.read(slot.scenario, source, columns)
                break
            except UnclearColumn as question:
                if question.role in columns:
                    raise InputError(str(question)) from None
                answer = st.selectbox(text.markdown(str(question)), question.candidates, index=None)
                if answer is None:
                    return
                columns[question.role] = answer
    slot.load(scenario, " ".join([f"From {source.name}.", *(n.message for n in notices)]))
    st.rerun()


def _is_json(source: Source) -> bool:
    if source.is_workbook:
        return False
    return source.suffix == ".json" or re.match(r'\s*{\s*"', source.head(64)) is not None
