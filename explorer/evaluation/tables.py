"""A study as tables, which the page, the terminal and every export share."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from explorer.evaluation.judgments import natural_order
from explorer.evaluation.study import Study
from explorer.evaluation.verdict import interval, number, p_value
from explorer.files.export import to_csv
from explorer.files.pairs import Progress, no_progress

Columns = dict[str, list[Any]]


def means(study: Study) -> Columns:
    """For reading: the cells are text."""
    entries = study.entries.values()
    return {
        "Run": list(study.entries),
        study.measure.name: [number(entry.mean) for entry in entries],
        "95% interval": [interval(entry.ci95) for entry in entries],
        f"Top {study.depth:,} judged": [f"{entry.judged:.1%}" for entry in entries],
    }


def tests(study: Study) -> Columns:
    """For reading: the cells are text. One comparison needs no correction."""
    pairs = study.pairs
    table = {
        "Run": [pair.run for pair in pairs],
        "Difference": [number(pair.difference, "+") for pair in pairs],
        "95% interval": [interval(pair.ci95, "+") for pair in pairs],
        "t-test p": [p_value(pair.p) for pair in pairs],
        "t-test, Holm": [p_value(pair.p_holm) for pair in pairs],
        "Randomisation p": [p_value(pair.p_randomisation) for pair in pairs],
        "Randomisation, Holm": [p_value(pair.p_randomisation_holm) for pair in pairs],
        "Win/tie/loss": [f"{pair.wins}/{pair.ties}/{pair.losses}" for pair in pairs],
        "Outcome": [pair.outcome.replace("unclear", "cannot tell") for pair in pairs],
    }
    return {title: cells for title, cells in table.items() if len(pairs) > 1 or "Holm" not in title}


def summary(study: Study) -> Columns:
    """For programs: a row for each run, unrounded, with the conventions that it was scored by."""
    pairs = {pair.run: asdict(pair) for pair in study.pairs}
    rows = []
    for name, entry in study.entries.items():
        low, high = entry.ci95 or (None, None)
        row = {"run": name, "measure": study.measure.name, "queries": len(study.queries)}
        row |= {"mean": entry.mean, "mean_low": low, "mean_high": high}
        row |= {"depth": study.depth, "judged": entry.judged}
        for key in next(iter(pairs.values()), ()):
            value = pairs.get(name, {}).get(key)
            if key == "ci95":
                row["difference_low"], row["difference_high"] = value or (None, None)
            elif key != "run":
                row[key] = value
        settings = {f"convention_{key}": v for key, v in study.conventions.as_dict().items()}
        rows.append(row | settings | {"seed": study.seed})
    return {key: [row[key] for row in rows] for key in rows[0]}


def by_query(study: Study) -> Columns:
    """Each run's value for each query, then each run's difference from the baseline."""
    table: Columns = {"query": list(study.queries)}
    for name, entry in study.entries.items():
        table[f"{study.measure.name} of {name}"] = entry.values.tolist()
    for pair in study.pairs:
        title = f"difference of {pair.run}" if len(study.pairs) > 1 else "difference"
        table[title] = study.differences(pair.run).tolist()
    return table


def unjudged(
    study: Study, depth: int, progress: Progress = no_progress
) -> list[tuple[str, str, int]]:
    """Query, document and best rank of all that is unjudged in any run's top ``depth``.

    Queries with no judgment at all are there too, after the others.
    """
    best: dict[tuple[str, str], int] = {}
    for done, entry in enumerate(study.entries.values()):
        for query, document, rank in entry.joined.unjudged(depth, all_queries=True):
            if len(best) % 1000 == 0:
                progress(f"Found {len(best):,} unjudged documents", done / len(study.entries))
            best[query, document] = min(rank, best.get((query, document), rank))
    judged = study.baseline.joined.judgments.index
    queries = sorted(
        {query for query, _ in best}, key=lambda q: (q not in judged, natural_order(q))
    )
    place = {query: position for position, query in enumerate(queries)}
    rows = [(query, document, rank) for (query, document), rank in best.items()]
    return sorted(rows, key=lambda row: (place[row[0]], row[2], row[1]))


def quepid(rows: list[tuple[str, str, int]], texts: Mapping[str, str] | None = None) -> Columns:
    """Quepid's basic form, with the ratings left to fill in. ``texts`` stand in for query ids."""
    return {
        "query": [(texts or {}).get(query) or query for query, _, _ in rows],
        "docid": [document for _, document, _ in rows],
        "rating": [None] * len(rows),
    }


def as_csv(table: Columns) -> bytes:
    import pandas as pd

    return to_csv(pd.DataFrame(table, dtype=object))
