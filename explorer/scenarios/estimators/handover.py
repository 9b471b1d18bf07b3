"""A result list of the estimators page, as a scenario of another page."""

from explorer.scenarios.costs import Costs
from explorer.scenarios.documents import Documents
from explorer.scenarios.estimators.model import Estimators
from explorer.scenarios.estimators.solve import Result
from explorer.scenarios.estimators.threshold import Cut
from explorer.scenarios.metrics import Metrics, Query
from explorer.scenarios.orderings import Orderings
from explorer.text import short


def about(result: Result, *, calibrated: bool = False) -> str:
    scenario = result.scenario
    how = f", with {scenario.method} calibration" if calibrated else ""
    return f"From Estimators: {result.chosen.model.name} for “{short(scenario.query, 80)}”{how}."


def to_metrics(result: Result) -> Metrics:
    chosen = result.chosen
    names = map(result.corpus.name, chosen.ranking.documents.tolist())
    missed = tuple(chosen.unretrieved)
    query = Query(short(result.scenario.query), Documents.of(chosen.grades, names), missed)
    return Metrics(queries=(query,))


def _calibrated(cut: Cut) -> Documents:
    relevant = () if cut.labels is None else (cut.labels > 0).tolist()
    return Documents.of(cut.probabilities, cut.names, relevant)


def to_orderings(cut: Cut) -> Orderings:
    return Orderings(_calibrated(cut))


def to_costs(cut: Cut, scenario: Estimators) -> Costs:
    return Costs(_calibrated(cut), false_alarm=scenario.false_alarm, miss=scenario.miss)
