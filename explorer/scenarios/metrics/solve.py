"""The numbers of the metrics page."""

from dataclasses import dataclass

import numpy as np

from explorer.measures import single
from explorer.scenarios.metrics.model import Metrics


@dataclass(frozen=True)
class Result:
    """The query on show. ``scores`` is keyed by family: P, R, F1 and nDCG are at the cutoff."""

    scenario: Metrics
    scores: dict[str, single.Score]
    counts: single.Confusion
    curve: single.Curve
    best: single.Curve  # of the same documents with the relevant ones first
    worst: single.Curve

    @property
    def relevant(self) -> int:
        return self.counts.true_positives + self.counts.false_negatives

    @property
    def true_negatives(self) -> int:
        query, counts = self.scenario.query, self.counts
        known = len(query.documents) + len(query.unretrieved)
        return known - self.relevant - counts.false_positives


def solve(scenario: Metrics) -> Result:
    query, k, least = scenario.query, scenario.cutoff, scenario.min_grade
    scores = {family: scenario.score(f"{family}@{k}") for family in ("P", "R", "F1", "nDCG")}
    scores["AP"] = scenario.score("AP")
    counts = single.confusion(query.grades, query.unretrieved, cutoff=k, min_grade=least)
    rising = np.sort(np.nan_to_num(query.grades, nan=-np.inf))
    curve, best, worst = (
        single.precision_recall_curve(grades, query.unretrieved, min_grade=least)
        for grades in (query.grades, rising[::-1], rising)
    )
    return Result(scenario, scores, counts, curve, best, worst)


def by_query(scenario: Metrics) -> dict[str, list[object]]:
    """A table of each query's measures, with their means as its last row."""
    k = scenario.cutoff
    columns: dict[str, list[object]] = {"Query": [*(q.name for q in scenario.queries), "Mean"]}
    for measure in ("AP", "RR", "Rprec", f"P@{k}", f"R@{k}", f"F1@{k}", f"DCG@{k}", f"nDCG@{k}"):
        values = [scenario.score(measure, query).value for query in scenario.queries]
        columns[measure] = [*values, float(np.mean(values))]
    return columns
