"""Which run is better, and can it be believed?"""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from explorer import limits
from explorer.errors import InputError, Notice
from explorer.evaluation.conventions import Conventions
from explorer.evaluation.joined import join
from explorer.evaluation.judgments import Judgments
from explorer.evaluation.scoring import parse_measures
from explorer.evaluation.study import Pair, Study, check_seed, study
from explorer.evaluation.verdict import with_cautions
from explorer.files.pairs import Options, Progress, no_progress
from explorer.files.qrels import load_qrels
from explorer.files.runs import Run, load_run
from explorer.measures.names import Measure
from explorer.text import counted, listed, quoted

if TYPE_CHECKING:
    from pandas import DataFrame

DEFAULT_MEASURE = "nDCG@10"


@dataclass(frozen=True, eq=False)
class Comparison:
    """``pairs`` holds each run after the first, against the first."""

    verdict: str
    mean: dict[str, float]
    pairs: list[Pair]
    notices: list[Notice]
    columns: dict[str, dict[str, str]]  # for each input, the column that filled each role
    _queries: list[str] = field(repr=False)
    _values: Mapping[str, Any] = field(repr=False)

    @cached_property
    def per_query(self) -> "DataFrame":
        """A row for each query that was compared, and a column for each run."""
        import pandas as pd

        return pd.DataFrame(self._values, index=pd.Index(self._queries, name="query"))


def compare(
    qrels: object,
    runs: Mapping[str, object] | Sequence[str | os.PathLike[str]],
    measure: str = DEFAULT_MEASURE,
    *,
    seed: int = 0,
    columns: Mapping[str, str] | None = None,
    repeats: str = "refuse",
    parent: str | None = None,
    **conventions: Any,
) -> Comparison:
    """Test each of ``runs`` against the first, on one measure.

    ``runs`` maps names to anything that `evaluate` takes, or lists paths. ``seed`` is the
    randomisation test's. The other keywords are those of `evaluate`.
    """
    checked = Conventions.of(conventions)
    options = Options(columns or {}, repeats, parent, checked.raters)
    found = read_and_study(qrels, runs, measure, checked, seed, options=options)
    return Comparison(
        with_cautions(found),
        {name: entry.mean for name, entry in found.entries.items()},
        found.pairs,
        found.notices,
        found.columns,
        found.queries,
        {name: entry.values for name, entry in found.entries.items()},
    )


def read_and_study(
    qrels: object,
    runs: object,
    measure: object,
    conventions: Conventions,
    seed: object,
    depth: int | None = None,
    progress: Progress = no_progress,
    options: Options | None = None,
) -> Study:
    named, parsed, checked_seed = _by_name(runs), one_measure(measure), check_seed(seed)
    options = options or Options(raters=conventions.raters)
    judged = load_qrels(qrels, progress, options)
    loaded = {name: _load(name, given, progress, options) for name, given in named.items()}
    options.check_used(judged.reading, *(run.reading for run in loaded.values()))
    judgments = Judgments(judged, conventions.raters)
    joined = {name: join(judgments, run, conventions, progress) for name, run in loaded.items()}
    return study(joined, parsed, checked_seed, depth, progress)


def one_measure(spelled: object) -> Measure:
    measures = parse_measures(spelled)
    if len(measures) > 1:
        raise InputError(
            f"Runs are compared on one measure at a time, not {listed(list(measures))}."
        )
    [(name, measure)] = measures.items()
    if measure.definition.summary != "mean":
        raise InputError(
            f"The tests compare plain means over queries, and {quoted(name)} is not one. Use "
            "evaluate for it."
        )
    return measure


def unused_name(name: str, taken: Collection[str]) -> str:
    """``name``, or failing that ``name (2)``, ``name (3)`` and so on."""
    tried = (name, *(f"{name} ({number})" for number in range(2, len(taken) + 2)))
    return next(candidate for candidate in tried if candidate not in taken)


def _by_name(runs: object) -> dict[str, object]:
    named: dict[str, object] = {}
    if isinstance(runs, Mapping):
        for name, run in runs.items():
            if str(name) in named:
                raise InputError(f"Two runs are named {quoted(name)}.")
            limits.LABEL_LENGTH.check(len(str(name)), "A run's name")
            named[str(name)] = run
    elif isinstance(runs, list | tuple) and all(isinstance(r, str | os.PathLike) for r in runs):
        paths = [PurePath(run) for run in runs]
        for path, run in zip(paths, runs, strict=True):
            named[unused_name(_short_name(path, paths), named)] = run
    else:
        raise InputError(
            'runs must be a dict by name, such as {"old": run, "new": other}, or a list of paths.'
        )
    if len(named) < 2:
        raise InputError("A comparison needs at least two runs. To score one, use evaluate.")
    limits.RUNS.check(len(named), f"A list of {counted(len(named), 'run')}")
    return named


def _short_name(path: PurePath, paths: Sequence[PurePath]) -> str:
    """The file's name, with as many folders as it takes to tell it from the others."""
    for kept in range(1, len(path.parts)):
        if all(other == path or other.parts[-kept:] != path.parts[-kept:] for other in paths):
            return "/".join(path.parts[-kept:])
    return "standard input" if str(path) == "-" else path.as_posix()


def _load(name: str, given: object, progress: Progress, options: Options) -> Run:
    """A run in memory has no name of its own, so every message about it gets the caller's."""
    try:
        return replace(load_run(given, progress, options), name=name)
    except InputError as error:
        if isinstance(given, str | os.PathLike):
            raise
        raise InputError(f"Run {quoted(name)}: {error}") from None
