"""The files behind the runs page: those in use, which belong together, and those held back.

Every change gives new ``Files``, so each can be undone.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from explorer import limits
from explorer.evaluation.comparison import unused_name
from explorer.files.pairs import Options
from explorer.files.qrels import Qrels
from explorer.files.runs import Run
from explorer.files.segments import Segments
from explorer.scenarios.base import position
from explorer.scenarios.runs.file import KINDS, OTHER_KIND, File, Kind, Lookup
from explorer.scenarios.runs.holds import hold_for
from explorer.text import short

_NICKNAME = 20


@dataclass(frozen=True, eq=False)
class Files:
    """There are any number of runs, and in use at most one file of each other kind."""

    every: tuple[File, ...] = ()  # in the order in which they came
    options: Options = field(default_factory=Options)  # for repeats and parents, in all runs
    confirmed: frozenset[int] = frozenset()  # doubts about these no longer hold them back
    replaced: tuple[str, ...] = ()  # the names of those that the last change pushed out

    @property
    def in_use(self) -> list[File]:
        return [file for file in self.every if file.hold is None]

    @property
    def held(self) -> list[File]:
        return [file for file in self.every if file.hold is not None]

    @cached_property
    def qrels(self) -> Qrels | None:
        return next((f.content for f in self.in_use if isinstance(f.content, Qrels)), None)

    @cached_property
    def runs(self) -> dict[str, Run]:
        return {f.name: f.content for f in self.in_use if isinstance(f.content, Run)}

    @cached_property
    def queries(self) -> Lookup:
        return self._lookup("queries")

    @cached_property
    def documents(self) -> Lookup:
        return self._lookup("documents")

    @property
    def segments(self) -> Segments | None:
        return next((f.content for f in self.in_use if isinstance(f.content, Segments)), None)

    def _lookup(self, kind: Kind) -> Lookup:
        found = (file.content for file in self.in_use if file.kind == kind)
        return next((content for content in found if isinstance(content, Lookup)), Lookup())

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

    def find(self, id_: int) -> File:
        return self.every[position([file.id for file in self.every], id_)]

    def adding(self, *uploads: File) -> "Files":
        """A run joins the others. A file of any other kind takes the place of the last."""
        every, added = list(self.every), []
        for file in map(self._as_the_options_say, uploads):
            # Of the files held back, only runs pile up, and not a run and its corrected copy.
            every = [
                old
                for old in every
                if old.hold is None
                or old.kind != file.kind
                or (file.kind == "runs" and (old.name != file.name or old in added))
            ]
            if file.kind == "runs":
                names = [old.name for old in every if old.kind == "runs"]
                limits.RUNS.check(len(names) + 1, f"{file.name}, as run {len(names) + 1},")
                file = file.named(unused_name(file.name, names))
            every.append(file)
            added.append(file)
        return replace(self, every=tuple(every))._settled(added)

    def without(self, ids: Iterable[int]) -> "Files":
        gone = set(ids)
        return replace(self, every=tuple(f for f in self.every if f.id not in gone))._settled()

    def confirming(self, id_: int) -> "Files":
        return replace(self, confirmed=self.confirmed | {self.find(id_).id})._settled()

    def with_column(self, id_: int, role: str, title: str) -> "Files":
        """The grades and the ranking of one table share their ids."""
        chosen, shared = self.find(id_), role in ("query", "document")
        return self._reread(
            file.with_column(role, title)
            for file in self.every
            if file is chosen
            or (shared and file.kind != chosen.kind and file.source is chosen.source)
        )

    def with_options(self, options: Options) -> "Files":
        if options == self.options:
            return self
        files = replace(self, options=options)
        return files._reread(files._as_the_options_say(f) for f in self.every if f.kind == "runs")

    def _as_the_options_say(self, file: File) -> File:
        if file.kind != "runs" or file.options == self.options:
            return file
        return replace(file, options=self.options).read()

    def _reread(self, changed: Iterable[File]) -> "Files":
        by_id = {file.id: file for file in changed}
        every = tuple(by_id.get(file.id, file) for file in self.every)
        return replace(self, every=every)._settled(by_id.values())

    def _settled(self, changed: Iterable[File] = ()) -> "Files":
        """Put to use each of the changed files, and each held one, that nothing stands against."""
        unchecked = set(changed)
        waiting = [file for file in self.every if file.hold or file in unchecked]
        in_use = [file for file in self.every if file not in waiting]
        outcome, gone, first_used = {}, list[File](), []
        for file in sorted(waiting, key=lambda file: KINDS.index(file.kind)):
            if file.content is None:
                continue
            displaced = _displaced(file, in_use)
            staying = [f.content for f in in_use if f.content and f not in displaced]
            old = displaced[0].content if displaced else None
            hold = hold_for(file.content, staying, old, confirmed=file.id in self.confirmed)
            outcome[file.id] = replace(file, hold=hold)
            if hold is None:
                in_use = [*(f for f in in_use if f not in displaced), file]
                gone += displaced
                first_used += [file] * (file.hold is not None or file.id not in self.confirmed)
        every = tuple(outcome.get(file.id, file) for file in self.every if file not in gone)
        replaced = tuple(dict.fromkeys(file.name for file in gone))
        files = Files(every, self.options, self.confirmed | {f.id for f in in_use}, replaced)
        # One table that holds both sides serves for the side that nothing else fills.
        for file in first_used:
            if file.holds_both and all(other.kind != OTHER_KIND[file.kind] for other in every):
                return replace(files.adding(file.as_other_kind(self.options)), replaced=replaced)
        return files


def _displaced(new: File, in_use: list[File]) -> list[File]:
    """The file that ``new`` would replace. A table that holds both sides replaces both of one."""
    same_kind = [file for file in in_use if file.kind == new.kind != "runs"]
    if same_kind and new.holds_both:
        return same_kind + [
            f for f in in_use if f.kind == "runs" and f.source is same_kind[0].source
        ]
    return same_kind


def _shared(lists: list[list[str]]) -> int:
    """How many items at the start are the same in all."""
    alike = [len(set(items)) == 1 for items in zip(*lists, strict=False)]
    return [*alike, False].index(False)
