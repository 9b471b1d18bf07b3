"""The shape of a measure: its settings go in, and its working comes out."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np

from explorer.measures.rankings import Floats, Ints, Rankings

if TYPE_CHECKING:
    from explorer.measures.hits import Hits

GAINS = ("linear", "exponential")
IDEALS = ("judged", "retrieved")
AP_DIVISORS = ("relevant", "capped")
NO_CUTOFF = 10**12
_LEAST_FACTOR = 1e-5  # of a geometric mean, as in trec_eval

Discount = Callable[[Ints], Floats]


@dataclass(frozen=True)
class Settings:
    cutoff: int = NO_CUTOFF
    min_grade: float = 1
    gain: str = "linear"
    ideal: str = "judged"
    alpha: float = 0.5
    ap_divisor: str = "relevant"
    beta: float = 1
    persistence: float = 0.8
    recall: float | None = None


@dataclass(frozen=True)
class Working:
    """A query's value is the sum of its terms over its normaliser, and 0 where that is 0/0."""

    query: Ints
    rank: Ints
    terms: Floats
    normalisers: Floats  # one for each query

    @classmethod
    def up_to(
        cls, cutoff: int | Floats, rankings: Rankings, terms: Floats, normalisers: Floats | float
    ) -> "Working":
        """The working from one term for each listed place; those below ``cutoff`` do not count."""
        counted = rankings.rank <= cutoff
        each = np.zeros(len(rankings.lengths)) + normalisers
        return cls(rankings.query[counted], rankings.rank[counted], terms[counted], each)

    @property
    def values(self) -> Floats:
        count = len(self.normalisers)
        sums = np.bincount(self.query, self.terms, minlength=count)
        values: Floats = np.divide(
            sums, self.normalisers, out=np.zeros(count), where=self.normalisers > 0
        )
        return values


@dataclass(frozen=True)
class Family:
    """A measure before its cutoff is chosen, such as nDCG."""

    name: str
    meaning: str
    work: Callable[[Rankings, Settings], Working]
    cutoff: Literal["required", "optional", "none", "recall"]  # what follows the @
    reads: tuple[str, ...] = ("min_grade",)  # the settings that can move its value
    spellings: tuple[str, ...] = ()
    trec_name: str | None = None  # trec_eval's name without a cutoff
    trec_cut_name: str | None = None  # and with one
    discount: Discount | None = None  # a subtopic measure's weight for each rank
    yes_or_no: "Hits | None" = None  # what it comes to on grades of 0 and 1, for expected values
    summary: Literal["mean", "sum", "geometric"] = "mean"  # over queries
    rates_relevance: bool = True  # false for one that describes the input, as a count does
    averages_ties: bool = True

    @property
    def by_subtopic(self) -> bool:
        return self.discount is not None

    @property
    def graded(self) -> bool:
        return self.rates_relevance and "min_grade" not in self.reads

    @property
    def has_tie_mean(self) -> bool:
        """Whether its exact mean over the orders of tied documents is known."""
        return self.averages_ties and not self.by_subtopic

    def over_queries(self, values: Floats) -> float:
        """A run's figure. NaN stands for a query that is left out, and results if all are."""
        counted = values[~np.isnan(values)]
        if not len(counted):
            return math.nan
        if self.summary == "geometric":
            return math.exp(mean_of(np.log(np.maximum(counted, _LEAST_FACTOR))))
        return math.fsum(counted.tolist()) if self.summary == "sum" else mean_of(counted)


def mean_of(values: Floats) -> float:
    return math.fsum(values.tolist()) / len(values)
