"""What each page works out and draws for a scenario, without Streamlit."""

from contextlib import suppress

import msgspec

from explorer.errors import InputError
from explorer.exercises.classroom import Classroom
from explorer.exercises.worksheet import worksheets
from explorer.figures import assumptions as assumptions_figures
from explorer.figures import costs as costs_figures
from explorer.figures import diversity as diversity_figures
from explorer.figures import estimators as estimators_figures
from explorer.figures import metrics as metrics_figures
from explorer.figures import orderings as orderings_figures
from explorer.figures import stopping as stopping_figures
from explorer.scenarios import (
    assumptions,
    codec,
    costs,
    diversity,
    diversity_details,
    diversity_examples,
    estimators,
    estimators_working,
    experiments,
    labels,
    metrics,
    metrics_examples,
    metrics_working,
    orderings,
)
from explorer.scenarios.stopping import examples as stopping_examples
from explorer.scenarios.stopping import solve as stopping
from explorer.scenarios.stopping import wording as stopping_wording
from explorer.scenarios.stopping.calibration import calibrated

EXAMPLES = {
    "orderings": orderings.EXAMPLES,
    "costs": costs.EXAMPLES,
    "diversity": diversity_examples.EXAMPLES,
    "metrics": metrics_examples.EXAMPLES,
    "assumptions": assumptions.EXAMPLES,
    "estimators": estimators.EXAMPLES,
    "stopping": stopping_examples.EXAMPLES,
}


def _orderings(scenario):
    result = orderings.solve(scenario)
    yield result.sentence, orderings_figures.precision_by_cutoff(result), orderings.formula(result)
    yield orderings.mixture(scenario, result).formula, orderings.other_measures(scenario.documents)
    yield orderings_figures.proof_step(orderings.proof(scenario))
    if labels.outcomes(scenario.documents) is not None:
        yield labels.against_labels(scenario.documents)


def _costs(scenario):
    result = costs.solve(scenario)
    yield result.sentence, result.note(0), costs_figures.loss_by_cutoff(result)
    yield costs.formula(scenario), costs_figures.scores_against_threshold(costs.rescored(scenario))


def _diversity(scenario):
    result = diversity.solve(scenario)
    yield result.sentence, diversity_figures.served_by_cutoff(result)
    yield diversity_figures.relevant_by_cutoff(result), diversity_details.worked(result)
    yield diversity_figures.candidates(diversity_details.step(scenario))
    yield diversity_figures.first_hits(diversity_details.where_first_hits(scenario))
    yield diversity.your_value(scenario)


def _metrics(scenario):
    result = metrics.solve(scenario)
    yield result.sentence, metrics_figures.precision_recall(result), metrics.by_query(scenario)
    yield metrics_figures.four_counts(result), metrics_working.precision_and_recall(result)
    yield metrics_working.ranked_measures(result), metrics_working.cumulative_gain(result)


def _assumptions(scenario):
    if scenario.experiment == "estimates":
        result = experiments.estimates(scenario)
        yield result.sentence, assumptions_figures.loss_by_noise(result)
    else:
        result = experiments.solve(scenario)
        yield result.sentence, assumptions_figures.values(result)


def _estimators(scenario):
    result = estimators.solve(scenario)
    yield estimators.sentence(result)
    with suppress(InputError):  # the tab shows the reason
        yield estimators_working.run_file(result)
    if len(result.listing.ranking.documents):
        yield estimators_working.formula(result, result.document)
        yield estimators_figures.parts(estimators_working.split(result, scenario.model))


def _stopping(scenario):
    result = stopping.solve(scenario)
    yield stopping_figures.progress(result)
    yield stopping.record(scenario), stopping.reading_list(scenario)
    if working := stopping.working(scenario, result):
        yield stopping_figures.p_values(working)
    with suppress(InputError):  # the tab shows the reason
        yield stopping_wording.calibration(calibrated(scenario))


def _workshop(scenario: Classroom):
    yield worksheets(scenario, ["heron"], key=True)


_PAGES = {
    "orderings": _orderings,
    "costs": _costs,
    "diversity": _diversity,
    "metrics": _metrics,
    "assumptions": _assumptions,
    "estimators": _estimators,
    "stopping": _stopping,
    "workshop": _workshop,
}


def show(scenario):
    """A page has no place to refuse a scenario that it has accepted, so here nothing may raise."""
    try:
        drawn = list(_PAGES[scenario.page](scenario))
        msgspec.json.encode(drawn, enc_hook=lambda array: array.tolist())
        assert codec.from_json(codec.to_json(scenario), type(scenario)) == scenario
    except InputError as error:
        raise AssertionError(f"accepted, and then refused: {error}") from error
