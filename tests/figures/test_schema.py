"""Figures are plain dicts, so plotly itself checks them here, on short, long and odd lists."""

import numpy as np
import plotly.graph_objects as go
import pytest

from explorer.figures import costs as cost_figures
from explorer.figures import metrics as metric_figures
from explorer.figures import orderings as order_figures
from explorer.figures import style
from explorer.scenarios import costs, metrics, orderings
from explorer.scenarios.documents import Documents
from explorer.scenarios.metrics import wording
from explorer.scenarios.metrics.grades import typed_query

RANDOM = np.random.default_rng(0)


def points(figure):
    return max(len(trace.x) for trace in go.Figure(figure).data)


@pytest.mark.parametrize("p", [[0.0], [1.0, 0.0], [0.2, 0.9, 0.5], RANDOM.random(5_000)], ids=len)
def test_figures_of_probabilities(p):
    documents = Documents.of(p, relevant=[value > 0.5 for value in map(float, p)])
    ordered = orderings.Orderings(documents, proof_step=1)
    costed = costs.Costs(documents, scale="log-odds")
    figures = [
        order_figures.precision_by_cutoff(orderings.solve(ordered)),
        order_figures.proof_step(orderings.proof(ordered)),
        cost_figures.loss_by_cutoff(costs.solve(costed)),
        cost_figures.scores_against_threshold(costs.rescored(costed)),
    ]
    assert all(0 < points(figure) <= style.MOST_POINTS + 2 for figure in figures)


@pytest.mark.parametrize("grades", ["", "?", "0 0", "2.5 -2 ? 4", "RNNx2000"])
def test_figures_and_working_of_grades(grades):
    result = metrics.solve(metrics.Metrics((typed_query("q", grades, "1"),)))
    assert points(metric_figures.precision_recall(result)) <= style.MOST_POINTS + 2
    assert points(metric_figures.four_counts(result)) > 0
    both = metrics.Metrics((result.scenario.query, typed_query("other", "NR")), systems=True)
    for draw in metric_figures.precision_recall, metric_figures.interpolated:
        assert 0 < points(draw(metrics.solve(both))) <= style.MOST_POINTS + 2
    lines = [
        wording.f_beta(result),
        wording.eleven_point_average(result),
        *wording.precision_and_recall(result),
        *wording.ranked_measures(result).values(),
        *wording.cumulative_gain(result),
    ]
    assert not any("nan" in line or len(line) > 400 for line in lines)
