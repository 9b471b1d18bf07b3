"""What every measure reads: the rankings of many queries, joined to their judgments."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]


def places_in_groups(groups: Ints) -> Ints:
    """0, 1, 2, ... starting again wherever the sorted ``groups`` change."""
    places = np.arange(len(groups))
    return places - np.maximum.accumulate(np.where(np.diff(groups, prepend=-1) != 0, places, 0))


def running(combine: np.ufunc, values: Floats, groups: Ints) -> Floats:
    """``combine.accumulate``, anew in each group, so that no group's rounding reaches another."""
    totals, step = values.copy(), 1
    while (within := groups[step:] == groups[:-step]).any():
        totals[step:] = np.where(within, combine(totals[step:], totals[:-step]), totals[step:])
        step *= 2
    return totals


@dataclass(frozen=True)
class Subtopics:
    """One entry for each judgment of a document on a subtopic, sorted by subtopic.

    Subtopics and documents are numbered across all queries. Within a query, a document with a
    higher number wins a tie for a place in the ideal ranking.
    """

    query: Ints
    subtopic: Ints
    document: Ints
    grade: Floats
    rank: Ints  # 0 for a document that was not retrieved

    def where(self, keep: Bools | Ints) -> "Subtopics":
        return Subtopics(**{name: column[keep] for name, column in vars(self).items()})


@dataclass(frozen=True)
class Rankings:
    """The listed places of all rankings, sorted by query and then by rank.

    A place that is not listed holds an unjudged document, so a long run with few judgments is
    small here. Places with the same number in ``tie`` hold their documents in any order with equal
    chance, and measures then give their exact mean. Such a tie is listed whole.
    """

    lengths: Ints  # for each query, the documents retrieved
    query: Ints
    rank: Ints  # from 1
    grade: Floats  # NaN where unjudged
    judged_query: Ints  # every judgment, retrieved or not
    judged_grade: Floats
    tie: Ints | None = None  # 0, 0, 1, 2, 2, ... with no gaps
    subtopics: Subtopics | None = None

    def relevant(self, min_grade: float) -> Bools:
        return self.grade >= min_grade

    def total_relevant(self, min_grade: float) -> Floats:
        """For each query, the relevant documents, retrieved or not."""
        return self.count_by_query(self.judged_query[self.judged_grade >= min_grade])

    def count_by_query(self, queries: Ints) -> Floats:
        return np.bincount(queries, minlength=len(self.lengths)).astype(np.float64)

    @cached_property
    def place_in_tie(self) -> Ints:
        """For each place, the places of its tie that lie above it."""
        return np.zeros_like(self.rank) if self.tie is None else places_in_groups(self.tie)

    @cached_property
    def tie_size(self) -> Floats:
        return self.in_tie(np.ones(len(self.rank)))

    def in_tie(self, values: Floats | Bools) -> Floats:
        """For each place, the sum of ``values`` over its tie."""
        if self.tie is None:
            return values.astype(np.float64)
        return np.bincount(self.tie, values).astype(np.float64)[self.tie]

    def expected(self, values: Floats | Bools) -> Floats:
        """For each place, the mean of ``values`` over the documents that may stand there."""
        return self.in_tie(values) / self.tie_size

    def above(self, flags: Bools) -> Floats:
        """For each place, the flagged documents of its query that lie above its whole tie."""
        before: Ints = np.cumsum(flags) - flags
        tie_start = np.arange(len(flags)) - self.place_in_tie
        return np.asarray(before[tie_start] - before[self._query_start], dtype=np.float64)

    @cached_property
    def _query_start(self) -> Ints:
        return np.arange(len(self.query)) - places_in_groups(self.query)
