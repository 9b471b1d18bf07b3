"""The files behind the runs page, each read once. They always belong together."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from explorer import limits
from explorer.errors import InputError, Notice
from explorer.evaluation.comparison import unused_name
from explorer.evaluation.pairing import paired
from explorer.files.collection import Texts, read_documents, read_queries
from explorer.files.pairs import Progress, no_progress
from explorer.files.qrels import Qrels, load_qrels
from explorer.files.runs import Run, load_run
from explorer.files.source import Source
from explorer.text import counted, listed, quoted, short

Kind = Literal["judgments", "runs", "queries", "documents"]
_NICKNAME = 20


@dataclass(frozen=True, eq=False)
class Wording:
    """The text of queries or documents, by id."""

    name: str = ""
    by_id: Mapping[str, str] = field(default_factory=dict, repr=False)
    notices: tuple[Notice, ...] = ()

    @classmethod
    def of(cls, texts: Texts) -> "Wording":
        parts = zip(texts.titles, texts.texts, strict=True)
        joined = (" · ".join(filter(None, title_and_text)) for title_and_text in parts)
        return cls(texts.name, dict(zip(texts.ids, joined, strict=True)), texts.notices)

    def get(self, id_: str, longest: int) -> str:
        return short(self.by_id.get(id_, ""), longest)


@dataclass(frozen=True, eq=False)
class Files:
    """Adding a file gives new ``Files`` or an error, so a bad file costs nothing."""

    qrels: Qrels | None = None
    runs: Mapping[str, Run] = field(default_factory=dict)
    queries: Wording = field(default_factory=Wording)
    documents: Wording = field(default_factory=Wording)

    @property
    def ready(self) -> bool:
        return self.qrels is not None and bool(self.runs)

    @cached_property
    def nicknames(self) -> dict[str, str]:
        """Short names for charts and lists. Long ones lose the start and end that all share."""
        names = list(self.runs)
        if len(names) > 1 and max(map(len, names)) > _NICKNAME:
            words = [re.split(r"(?<=[-_. /])", name) for name in names]
            start = _shared(words)
            end = _shared([own[start:][::-1] for own in words])
            cores = ["".join(own[start : len(own) - end]).strip("-_. /") for own in words]
            names = cores if all(cores) else names
        nicknames: dict[str, str] = {}
        for run, name in zip(self.runs, names, strict=True):
            nicknames[run] = unused_name(short(name, _NICKNAME), nicknames.values())
        return nicknames

    def adding(self, kind: Kind, source: Source, progress: Progress = no_progress) -> "Files":
        """A run joins the others. A file of any other kind takes the place of the last."""
        limits.LABEL_LENGTH.check(len(source.name), "A file's name")
        progress(f"Reading {source.name}", None)
        if kind == "judgments":
            return replace(self, qrels=load_qrels(source, progress))._paired()
        if kind == "runs":
            limits.RUNS.check(len(self.runs) + 1, f"{source.name}, as run {len(self.runs) + 1},")
            name = unused_name(source.name, self.runs)
            run = replace(load_run(source, progress), name=name)
            return replace(self, runs={**self.runs, name: run})._paired()
        if kind == "queries":
            texts = read_queries(source)
            self._check_query_ids(texts)
            return replace(self, queries=Wording.of(texts))
        return replace(self, documents=Wording.of(read_documents(source)))

    def without(self, kind: Kind, name: str) -> "Files":
        if kind == "judgments":
            return replace(self, qrels=None)
        if kind == "runs":
            return replace(self, runs={n: run for n, run in self.runs.items() if n != name})
        if kind == "queries":
            return replace(self, queries=Wording())
        return replace(self, documents=Wording())

    def listing(self, kind: Kind) -> dict[str, str]:
        """Each file of a kind, with how much it holds."""
        if kind == "runs":
            return {name: _size(run, "result") for name, run in self.runs.items()}
        if kind == "judgments":
            return {self.qrels.name: _size(self.qrels, "judgment")} if self.qrels else {}
        wording = self.queries if kind == "queries" else self.documents
        return {wording.name: counted(len(wording.by_id), "text")} if wording.name else {}

    def _paired(self) -> "Files":
        try:
            for run in self.runs.values():
                if self.qrels:
                    paired(self.qrels, run)
        except InputError as error:
            hint = "To move to another collection, remove the old files first."
            raise InputError(f"{error} {hint}") from None
        return self

    def _check_query_ids(self, texts: Texts) -> None:
        if self.qrels and set(self.qrels.rows.queries).isdisjoint(texts.ids):
            own, judged = (
                listed([quoted(id_) for id_ in ids], 3)
                for ids in (texts.ids, self.qrels.rows.queries)
            )
            raise InputError(
                f"No query id is in both {texts.name} ({own}) and {self.qrels.name} ({judged})."
            )


def _shared(lists: list[list[str]]) -> int:
    """How many items at the start are the same in all."""
    alike = [len(set(items)) == 1 for items in zip(*lists, strict=False)]
    return [*alike, False].index(False)


def _size(listing: Qrels | Run, noun: str) -> str:
    queries = counted(len(listing.rows.queries), "query", "queries")
    return f"{counted(len(listing.rows), noun)}, {queries}"
