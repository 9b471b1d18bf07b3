"""What the runs page works on: an example or the visitor's files, which last for the session."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from explorer import text
from explorer.errors import InputError
from explorer.files.pairs import Progress
from explorer.files.source import open_source
from explorer.scenarios import runs
from explorer.scenarios.runs import Result, Runs
from explorer.scenarios.runs_examples import Sample, samples
from explorer.scenarios.runs_files import Files, Kind
from explorer.ui import controls, shell, state

_QUIET_SECONDS, _REDRAW_SECONDS = 0.3, 0.15
_OWN = "Back to your files"
_LABELS: dict[Kind, str] = {
    "judgments": "Judgments (qrels)",
    "runs": "Runs: one to score, more to compare",
    "queries": "Query text",
    "documents": "Document text",
}
_FORMS: dict[Kind, str] = {
    "judgments": "Lines such as `q1 0 doc7 2`, or columns named query, document and grade.",
    "runs": "Lines such as `q1 Q0 doc7 1 9.3 mine`, or columns named query, document and score.",
    "queries": "An id and a text for each query.",
    "documents": "An id and a text, and perhaps a title, for each document.",
}


@dataclass
class Desk:
    """One visitor's files, and which of them are on show."""

    samples: Mapping[str, Sample] = field(default_factory=samples)
    example: str = ""  # empty for the visitor's own files, once they are ready
    own: Files = field(default_factory=Files)
    own_choices: Runs = field(default_factory=Runs)  # put aside while an example is on show
    solver: runs.Solver = field(default_factory=runs.Solver)
    waiting: list[tuple[Kind, UploadedFile]] = field(default_factory=list)
    rounds: dict[Kind, int] = field(default_factory=dict)  # a new round empties an uploader
    problems: list[str] = field(default_factory=list)

    @property
    def showing(self) -> str:
        """The example's name, or nothing for the visitor's own files."""
        return self.example or ("" if self.own.ready else next(iter(self.samples)))

    @property
    def files(self) -> Files:
        return self.samples[self.showing].files if self.showing else self.own

    @property
    def about(self) -> str:
        if not self.showing:
            return f"Your files: {text.listed([*self.own.listing('judgments'), *self.own.runs])}."
        about = f"From the example “{self.showing}”: {self.samples[self.showing].about}"
        if not self.own.ready and (self.own.qrels or self.own.runs):
            about += f" Your data still needs {'a run' if self.own.qrels else 'judgments'}."
        return about

    def show(self, slot: state.Slot[Runs], example: str = "", own: Files | None = None) -> None:
        if not self.showing:
            self.own_choices = slot.scenario
        self.example, self.own = example, own or self.own
        if self.own.qrels is None and not self.own.runs:
            self.own_choices = Runs()
        slot.load(self.samples[self.showing].scenario if self.showing else self.own_choices)


def desk() -> Desk:
    return state.remembered("runs", Desk)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Quick work shows nothing. Work of unknown length keeps the bar where it is."""
    place, due, reached = st.empty(), time.monotonic() + _QUIET_SECONDS, 0.0

    def show(message: str, share: float | None) -> None:
        nonlocal due, reached
        reached = reached if share is None else share
        if time.monotonic() >= due:
            place.progress(reached, text.markdown(message))
            due = time.monotonic() + _REDRAW_SECONDS

    try:
        yield show
    finally:
        place.empty()


def solved(slot: state.Slot[Runs]) -> Result:
    with progress_bar() as progress:
        return desk().solver.solve(slot.scenario, desk().files, progress)


def select(
    slot: state.Slot[Runs],
    name: str,
    label: str,
    options: Mapping[str, str],
    shown: str,
    typed: bool = False,
) -> None:
    """A drop-down list for a field whose value these files may lack; ``shown`` then stands in."""
    key = f"runs-{name}"
    st.session_state[key] = shown

    def changed() -> None:
        if st.session_state[key] is not None:
            controls.apply(slot, lambda now: now.changed(**{name: st.session_state[key]}))

    st.selectbox(
        label,
        list(options),
        format_func=lambda option: options.get(option, option),
        key=key,
        on_change=changed,
        accept_new_options=typed,
    )


def tools(row: DeltaGenerator, slot: state.Slot[Runs]) -> None:
    """The buttons beside the title, and a line on where the data comes from."""
    mine = desk()

    def chosen() -> None:
        name = st.session_state["examples-runs"]
        mine.show(slot, "" if name == _OWN else name)

    row.menu_button(
        "Examples",
        [*mine.samples, *([_OWN] if mine.own.ready else [])],
        key="examples-runs",
        on_click=chosen,
        icon=":material/lightbulb:",
        size="medium",
    )
    if row.button(
        "Your data", key="open-runs", icon=":material/upload:", size="medium", type="primary"
    ):
        mine.problems = []
        _dialog(slot)
    slot.announced = (slot.about, slot.problem)
    with st.container():
        if slot.problem:
            st.error(text.markdown(slot.problem), icon=":material/error:")
        shell.aside(text.markdown(mine.about))


@st.dialog("Your data", width="large", on_dismiss="rerun")
def _dialog(slot: state.Slot[Runs]) -> None:
    mine = desk()
    st.markdown(
        "TREC text, CSV, TSV, JSON, JSON Lines or xlsx, gzipped or not. The files stay in memory "
        "until you close or reload this tab."
    )
    with st.container():
        _read_waiting(slot)
        for problem in mine.problems:
            st.error(text.markdown(problem), icon=":material/error:")
    _shelves(slot, "judgments", "runs")
    with st.expander("Show the text of queries and documents (optional)"):
        _shelves(slot, "queries", "documents")
    with st.container(horizontal=True):
        if st.button("Show the results", type="primary", disabled=not mine.own.ready):
            mine.show(slot)
            st.rerun()
        empty = not any(map(mine.own.listing, _LABELS))
        st.button("Remove all", on_click=_change, args=(slot, Files()), disabled=empty)


def _change(slot: state.Slot[Runs], files: Files) -> None:
    desk().problems = []
    desk().show(slot, own=files)


def _shelves(slot: state.Slot[Runs], *kinds: Kind) -> None:
    mine = desk()
    for column, kind in zip(st.columns(len(kinds)), kinds, strict=True):
        with column, st.container(key=f"shelf-{kind}", gap="xsmall"):
            key = f"upload-{kind}-{mine.rounds.get(kind, 0)}"
            st.file_uploader(
                _LABELS[kind],
                accept_multiple_files=kind == "runs",
                key=key,
                on_change=_received,
                args=(kind, key),
            )
            if not mine.own.listing(kind):
                shell.aside(_FORMS[kind])
            for number, (name, size) in enumerate(mine.own.listing(kind).items()):
                row = st.container(horizontal=True, vertical_alignment="center", wrap=False)
                row.markdown(f"**{text.markdown(name)}** :small[{size}]", width="stretch")
                row.button(
                    "Remove",
                    key=f"remove-{kind}-{number}",
                    on_click=_change,
                    args=(slot, mine.own.without(kind, name)),
                    type="tertiary",
                )


def _received(kind: Kind, key: str) -> None:
    mine, given = desk(), st.session_state[key]
    for upload in given if kind == "runs" else [given]:
        if isinstance(upload, UploadedFile):
            mine.waiting.append((kind, upload))
            _release(upload)
    mine.rounds[kind] = mine.rounds.get(kind, 0) + 1
    mine.problems = []


def _release(upload: UploadedFile) -> None:
    """Streamlit would keep its own copy all session, though the uploader that took it is gone."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, upload.file_id)


def _read_waiting(slot: state.Slot[Runs]) -> None:
    """A file leaves the queue only once it is dealt with, so a rerun in mid-read loses nothing."""
    mine = desk()
    while mine.waiting:
        kind, upload = mine.waiting[0]
        with st.spinner(text.markdown(f"Reading {upload.name}")), progress_bar() as progress:
            try:
                source = open_source(upload.getvalue(), upload.name)
                mine.show(slot, own=mine.own.adding(kind, source, progress))
            except InputError as error:
                mine.problems.append(f"{error} The file was not added.")
            del mine.waiting[0]
