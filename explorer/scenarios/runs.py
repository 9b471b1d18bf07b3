"""The runs page: what the visitor has chosen, and what their files say under those choices."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from explorer.errors import InputError, Notice
from explorer.evaluation import significance, tables, verdict
from explorer.evaluation.comparison import DEFAULT_MEASURE, one_measure
from explorer.evaluation.conventions import MEANINGS, Conventions
from explorer.evaluation.joined import Joined, join
from explorer.evaluation.judgments import Judgments
from explorer.evaluation.matching import Matching, Target, match
from explorer.evaluation.placement import Placement
from explorer.evaluation.scoring import DEFAULT_MEASURES
from explorer.evaluation.study import Entry, Pair, Study, study
from explorer.files.pairs import Progress, no_progress
from explorer.files.runs import Run
from explorer.measures.names import parse_measure
from explorer.measures.rankings import Floats, Ints
from explorer.scenarios.base import Scenario
from explorer.scenarios.runs_files import Files
from explorer.text import counted

_MORE_MEASURES = ("R@100", "nDCG", "Success@10", "Rprec", "Bpref")
_SUBTOPIC_MEASURES = ("alpha_nDCG@10", "ERR_IA@10", "nERR_IA@10", "StRecall@10")
_USUAL = Conventions()


class Runs(Scenario, frozen=True):
    """The choices alone. Files are too large for a link, so this is never stored.

    A run or a query that the files lack stands for the default one.
    """

    page: ClassVar[str] = "runs"

    measure: str = DEFAULT_MEASURE
    baseline: str = ""
    rival: str = ""  # the run that the charts hold against the baseline
    query: str = ""
    min_grade: float = _USUAL.min_grade
    gain: str = _USUAL.gain
    ideal: str = _USUAL.ideal
    order: str = _USUAL.order
    ties: str = _USUAL.ties
    raters: str = _USUAL.raters
    queries: str = _USUAL.queries
    alpha: float = _USUAL.alpha
    unjudged: str = _USUAL.unjudged
    ap_divisor: str = _USUAL.ap_divisor
    no_relevant: str = _USUAL.no_relevant
    precision: str = _USUAL.precision
    max_retrieved: int | None = _USUAL.max_retrieved

    def __post_init__(self) -> None:
        one_measure(self.measure)
        _ = self.conventions

    @property
    def conventions(self) -> Conventions:
        return Conventions.of({name: getattr(self, name) for name in MEANINGS})

    def under(self, conventions: Conventions) -> "Runs":
        return self.changed(**conventions.as_dict())


def in_order(scenario: Runs, files: Files) -> list[str]:
    """The runs' names, with the baseline first."""
    return sorted(files.runs, key=lambda name: name != scenario.baseline)


def has_subtopics(files: Files) -> bool:
    subtopics = files.qrels.rows.subtopics if files.qrels else ()
    return any(subtopic != subtopics[0] for subtopic in subtopics)


def measure_names(scenario: Runs, files: Files) -> list[str]:
    """The usual measures that these judgments allow, and the chosen one."""
    usual = [*DEFAULT_MEASURES, *_MORE_MEASURES, *_SUBTOPIC_MEASURES * has_subtopics(files)]
    return list(dict.fromkeys([*usual, scenario.measure]))


@dataclass(frozen=True, eq=False)
class Result:
    files: Files
    study: Study
    pair: Pair | None  # the one on show; None for a lone run

    @property
    def shown(self) -> list[Entry]:
        """The baseline, then the rival if there is one."""
        return [self.study.baseline, *([self.study.entries[self.pair.run]] if self.pair else [])]

    @cached_property
    def heights(self) -> Floats:
        """For each query, the rival's gain over the baseline, or a lone run's value."""
        return self.study.differences(self.pair.run) if self.pair else self.study.baseline.values

    @cached_property
    def order(self) -> Ints:
        """The queries from the highest to the lowest."""
        return np.argsort(-self.heights, kind="stable")

    def position(self, query: str) -> int:
        """By default, the query on which the runs differ most, or a lone run does worst."""
        if query in self.study.queries:
            return self.study.queries.index(query)
        return int(np.abs(self.heights).argmax() if self.pair else self.heights.argmin())

    def label(self, position: int) -> str:
        query = self.study.queries[position]
        return f"{query} {self.files.queries.get(query, 70)}".strip()

    @property
    def notices(self) -> list[Notice]:
        return [*self.study.notices, *self.files.queries.notices, *self.files.documents.notices]

    @property
    def headline(self) -> list[tuple[str, str]]:
        if self.pair is None:
            entry, name = self.study.baseline, self.study.measure.name
            judged = (f"Top {self.study.depth:,} judged", f"{entry.judged:.0%}")
            return [(f"Mean {name}", verdict.number(entry.mean)), judged]
        names = self.files.nicknames
        return [
            ("Difference", verdict.number(self.pair.difference, "+")),
            ("Wins / ties / losses", f"{self.pair.wins}/{self.pair.ties}/{self.pair.losses}"),
            *(
                (f"Top {self.study.depth:,} judged: {names[entry.name]}", f"{entry.judged:.0%}")
                for entry in self.shown
            ),
        ]


class Solver:
    """Keeps one visitor's costly steps, so that a new measure or convention answers at once."""

    def __init__(self) -> None:
        self._judgments: tuple[object, Judgments] | None = None
        self._placements: dict[tuple[Judgments, Run, str, str], Placement] = {}
        self._study: tuple[object, Study] | None = None

    def solve(self, scenario: Runs, files: Files, progress: Progress = no_progress) -> Result:
        runs = [files.runs[name] for name in in_order(scenario, files)]
        measure = one_measure(scenario.measure)
        inputs = (files.qrels, runs, measure, scenario.conventions)
        if self._study is None or self._study[0] != inputs:
            joined = self._join(files, runs, scenario.conventions, progress)
            self._study = inputs, study(joined, measure, progress=progress)
        found = self._study[1]
        rival = min(found.pairs, key=lambda pair: pair.run != scenario.rival, default=None)
        return Result(files, found, rival)

    def _join(
        self, files: Files, runs: list[Run], conventions: Conventions, progress: Progress
    ) -> Mapping[str, Joined]:
        if files.qrels is None or not runs:
            raise InputError("Scoring needs judgments and at least one run.")
        inputs = (files.qrels, conventions.raters)
        if self._judgments is None or self._judgments[0] != inputs:
            progress(f"Sorting {files.qrels.name}", None)
            self._judgments = inputs, Judgments(*inputs)
        keys = [(self._judgments[1], run, conventions.order, conventions.precision) for run in runs]
        self._placements = {key: kept for key, kept in self._placements.items() if key in keys}
        for key in keys:
            if key not in self._placements:
                self._placements[key] = join(key[0], key[1], conventions, progress).placement
        return {key[1].name: Joined(self._placements[key], conventions) for key in keys}


def footing(scenario: Runs, result: Result) -> str:
    """What the numbers on show rest on."""
    notices = counted(len(result.notices), "notice")
    words = f"Scored with {scenario.conventions.in_words}."
    return f"{words} The Notices tab has {notices}." if result.notices else words


def raters_disagree(scenario: Runs, files: Files) -> bool:
    """Whether the judgments are refused as they stand, and averaging would let them through."""
    try:
        if files.qrels is not None:
            Judgments(files.qrels, scenario.raters)
    except InputError:
        return True
    return False


def query_table(result: Result) -> tables.Columns:
    """Every query, in the order of the chart."""
    table, texts = tables.by_query(result.study), result.files.queries
    if texts.name:
        table = {"query": [], "text": [texts.get(q, 200) for q in table["query"]]} | table
    return {title: [column[i] for i in result.order] for title, column in table.items()}


def formula(result: Result) -> str:
    """The t statistic with its numbers filled in, where it has one."""
    if result.pair is None or result.pair.t is None:
        return ""
    mean, size = verdict.number(result.pair.difference), len(result.heights)
    spread = verdict.number(significance.spread(result.heights))
    return (
        r"t = \frac{\text{mean difference}}{\text{standard deviation} / \sqrt{\text{queries}}} = "
        rf"\frac{{\text{{{mean}}}}}{{\text{{{spread}}} / \sqrt{{{size}}}}} = {result.pair.t:.3f}"
    )


def other_measures(found: Study, progress: Progress = no_progress) -> tables.Columns:
    table: tables.Columns = {"Run": list(found.entries)}
    names = (*DEFAULT_MEASURES, *_MORE_MEASURES)
    for done, name in enumerate(names):
        progress(f"Scoring {name}", done / len(names))
        measure = parse_measure(name)
        table[name] = list(map(measure.definition.over_queries, found.values_of(measure).values()))
    return table


def to_judge(rows: list[tuple[str, str, int]], files: Files) -> dict[str, Any]:
    """The unjudged documents for reading, with their text where there is any."""
    table: dict[str, Any] = {"query": [query for query, _, _ in rows]}
    if files.queries.name:
        table["query text"] = [files.queries.get(query, 200) for query, _, _ in rows]
    table |= {"docid": [row[1] for row in rows], "best rank": [row[2] for row in rows]}
    if files.documents.name:
        table["document text"] = [files.documents.get(row[1], 300) for row in rows]
    return table


def explain(found: Study, run: str, typed: str, progress: Progress = no_progress) -> Matching:
    """The conventions under which ``run``, taken alone, scores the value ``typed``."""
    entry = found.entries[run]
    matching = match(entry.joined, found.measure, Target.parse(typed), progress)
    if entry.alone == len(found.queries):
        return matching
    own = counted(entry.alone, "judged query", "judged queries")
    aside = f"This takes {run} alone, on its {own}; the comparison uses {len(found.queries):,}."
    return replace(matching, summary=f"{matching.summary} {aside}")
