"""The dialog in which people paste or upload their own documents, or open a saved scenario."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from explorer import text
from explorer.errors import InputError
from explorer.files.columns import UnclearColumn
from explorer.files.source import Source, open_source, pasted
from explorer.scenarios import codec
from explorer.ui.kit import dialogs, page

Read = Callable[[Any, Source, Mapping[str, str]], tuple[Any, ...]]


@dataclass(frozen=True)
class Reader:
    """``read(scenario, source, columns)`` gives the scenario with the source's documents."""

    wanted: str
    sample: str
    read: Read


def probabilities(read: Read) -> Reader:
    wanted = (
        "One row for each document: its name and its probability. A column of true labels "
        "(1 or 0) is optional, and so is the header."
    )
    return Reader(wanted, "name\tprobability\nFirst paper\t0.8\nSecond paper\t35%", read)


def offer(reader: Reader | None = None) -> None:
    """With no ``reader``, only saved scenarios open."""
    dialogs.offer("Your data" if reader else "Open", partial(_draw, reader))


def _draw(reader: Reader | None) -> None:
    with page.refusals():
        if (source := _ask_for_source(reader)) is not None:
            _load(reader, source)


def _ask_for_source(reader: Reader | None) -> Source | None:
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
            return pasted(typed) if typed or submitted else None
    return upload and open_source(upload.getvalue(), upload.name)


def _load(reader: Reader | None, source: Source) -> None:
    if reader is None or codec.is_scenario(source):
        saved = codec.from_json(source.content(), type(dialogs.scenario()), source.name)
        dialogs.load(lambda _: (saved, f"From {source.name}."))
    columns: dict[str, str] = {}

    def read(scenario: Any) -> tuple[Any, str]:
        loaded, notices, *_ = reader.read(scenario, source, columns)
        return loaded, " ".join([f"From {source.name}.", *(notice.message for notice in notices)])

    while True:
        try:
            dialogs.load(read)
        except UnclearColumn as question:
            if question.role in columns:
                raise InputError(str(question)) from None
            answer = st.selectbox(text.markdown(str(question)), question.candidates, index=None)
            if answer is None:
                return
            columns[question.role] = answer
