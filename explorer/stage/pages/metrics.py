"""The stage of the metrics page."""

from functools import partial

from explorer.figures import metrics as figures
from explorer.scenarios import metrics
from explorer.scenarios.edits import BOARD_EDITS
from explorer.scenarios.metrics import Metrics, wording
from explorer.scenarios.metrics.edits import (
    AddQuery,
    RemoveQuery,
    RenameQuery,
    SetGrades,
    SetUnretrieved,
    ShowQuery,
)
from explorer.scenarios.metrics.examples import DISAGREEMENT
from explorer.scenarios.metrics.grades import write_grades
from explorer.stage import controls, parts, toolbar
from explorer.stage.commands import LoadExample
from explorer.stage.controls import Dial
from explorer.stage.parts import Number, Parts
from explorer.stage.stage import Stage


def main(stage: Stage[Metrics]) -> Parts:
    scenario, result = stage.scenario, stage.solved(metrics.solve)
    k, names, shown = scenario.cutoff, scenario.query_names, scenario.query_ids[scenario.current]
    cards = [
        controls.choice(
            "Query",
            ShowQuery(shown),
            names,
            look="buttons" if len(names) <= 4 else "select",
            labelled=False,
            switches=True,
        ),
        controls.dials(
            Dial("Cutoff k", stage.setting("cutoff"), 1, scenario.longest_cutoff, 1, True)
        ),
        controls.board(
            stage,
            str(shown),
            kind="grade",
            notes=partial(wording.note, result),
            lines={k: f"top {k}"},
            height=330,
        ),
    ]
    numbers = [
        Number(family if family == "AP" else f"{family}@{k}", f"{score.value:.4f}")
        for family, score in result.scores.items()
    ]
    answers = [
        parts.readout(numbers, wording.sentence(result)),
        parts.chart("precision-recall", figures.precision_recall(result)),
    ]
    return [parts.columns([2, 3], cards, answers)]


def typed(stage: Stage[Metrics]) -> Parts:
    scenario = stage.scenario
    query, shown = scenario.query, scenario.query_ids[scenario.current]
    grades = SetGrades(shown, write_grades(query.documents.values[0]))
    missing = SetUnretrieved(shown, write_grades(query.unretrieved))
    remove = controls.button(
        "Delete this query",
        RemoveQuery(shown),
        disabled=len(scenario.queries) == 1,
        switches=True,
        removes=True,
    )
    row = parts.row(
        controls.waiting(controls.field("Or type the grades: 3 2 0 1, or RNRN", grades)),
        controls.waiting(controls.field("Grades of documents not retrieved", missing)),
        parts.disclosure(
            "Queries",
            controls.waiting(controls.field("This query's name", RenameQuery(shown, query.name))),
            parts.row(
                controls.button("New query", AddQuery(), switches=True), controls.waiting(remove)
            ),
        ),
    )
    return [row]


def counts(stage: Stage[Metrics]) -> Parts:
    result = stage.solved(metrics.solve)
    picture = [
        parts.chart("counts", figures.four_counts(result)),
        parts.plain(
            "An unjudged document counts as not relevant. TN counts only those listed.", "small"
        ),
    ]
    words = [
        parts.prose(
            "**Precision** is the share of the top k that is relevant. **Recall** is the share of "
            "all relevant documents that is in the top k. **F1**, their harmonic mean, stays near "
            "the smaller of the two, so it cannot be won by giving one up."
        ),
        *map(parts.formula, wording.precision_and_recall(result)),
        controls.dials(Dial("Least relevant grade", stage.setting("min_grade"), 0, 3, 0.5, True)),
        parts.plain(
            "A lower grade counts as not relevant, in every measure but DCG and nDCG.", "small"
        ),
    ]
    return [parts.columns([2, 3], picture, words)]


def curve(stage: Stage[Metrics]) -> Parts:
    result = stage.solved(metrics.solve)
    ranks = parts.table("by-rank", "Rank by rank", wording.by_rank(result))
    levels = parts.table("interpolated", "At levels of recall", wording.interpolated(result))
    return [parts.columns([5, 2], [ranks], [levels])]


def ranks(stage: Stage[Metrics]) -> Parts:
    scenario, result = stage.scenario, stage.solved(metrics.solve)
    lines, table = stage.later(
        "ranks", scenario, lambda: (wording.ranked_measures(result), metrics.by_query(scenario))
    )
    return [
        parts.prose(
            "**Average precision (AP)** adds up the precision at each relevant document, and "
            f"divides by *all* the relevant ones, retrieved or not. {lines.get('warning', '')}"
        ),
        parts.formula(lines["AP"]),
        parts.prose("**Mean average precision (MAP)** is the mean of AP over the queries."),
        parts.formula(lines["MAP"]),
        parts.prose(
            "**Reciprocal rank (RR)** looks only at the rank of the first relevant document."
        ),
        parts.formula(lines["RR"]),
        parts.prose(
            "**R-precision** is precision at a cutoff equal to the number that are relevant."
        ),
        parts.formula(lines["Rprec"]),
        parts.table("by-query", "Every query", table),
    ]


def gain(stage: Stage[Metrics]) -> Parts:
    conventions = parts.row(
        controls.choice("Gain", stage.setting("gain"), metrics.GAINS),
        controls.choice("Ideal ranking from", stage.setting("ideal"), metrics.IDEALS),
    )
    return [conventions, *map(parts.formula, wording.cumulative_gain(stage.solved(metrics.solve)))]


def guide(stage: Stage[Metrics]) -> Parts:
    caption = "The choice matters: two rankings of a query with four relevant documents"
    return [
        parts.table("disagreement", caption, wording.side_by_side(DISAGREEMENT.scenario)),
        controls.button(
            "Try these two on the cards", LoadExample(DISAGREEMENT.name), switches=True
        ),
    ]


class MetricsStage(Stage[Metrics]):
    start = metrics.START
    examples = metrics.EXAMPLES
    edits = (*BOARD_EDITS, ShowQuery, SetGrades, SetUnretrieved, RenameQuery, AddQuery, RemoveQuery)
    panels = toolbar.panels(main, typed, counts, curve, ranks, gain, guide)
