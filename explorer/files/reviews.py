"""A review in progress: documents with scores, labels for those read, and the order of reading."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from explorer.errors import InputError, Notice
from explorer.files.columns import (
    NAMES,
    Roles,
    holds_ids,
    holds_labels,
    holds_numbers,
    holds_words,
    read_labels,
)
from explorer.files.formats import read_table
from explorer.files.source import Openable
from explorer.files.table import Table, column_key
from explorer.files.times import read_sequence
from explorer.text import counted, listed, quoted
from explorer.theory.checks import Floats

# "rank" and "date" are not here: one is a model's order, the other often that of publication.
# Nor is asreview_ranking, which only numbers the rows of an export that puts the relevant first.
_ORDER_NAMES = (
    "asreview time",
    *("reading order", "read order", "screening order", "screen order", "review order"),
    *("labeling order", "labelling order", "label order", "order read", "order screened"),
    *("order", "sequence", "seq", "labeling time", "labelling time", "label time"),
    *(
        name
        for done in ("read", "screened", "labeled", "labelled", "reviewed", "coded", "decided")
        for name in (f"{done} at", f"{done} on", f"time {done}", f"date {done}")
    ),
    *(
        f"{act} {when}"
        for act in ("read", "screening", "review", "decision", "coding")
        for when in ("time", "date")
    ),
    *("timestamp", "time", "datetime"),
)
_NOT_UNIQUE = ("title", "name", "doi")
_REVIEW_NAMES = ("query", "qid", "query id", "topic", "topic id", "review id")
_EARLIEST = 30_000  # as a spreadsheet counts days, 1982; any smaller "time" may be a duration
_MIGHT_BE_ORDER = ("date", "time", "order", "when", "step", "batch", "round")


@dataclass(frozen=True, eq=False)
class Review:
    """Rows in the file's order. NaN marks a missing score, label or place in the order."""

    labels: Floats
    scores: Floats | None = None
    order: Floats | None = None
    order_column: str = ""
    from_asreview: bool = False
    name: str = ""
    ids: Sequence[str] = ()
    columns: Mapping[str, Sequence[str]] = field(default_factory=dict)  # all, as they were written
    notices: tuple[Notice, ...] = ()


def read_review(given: Openable, columns: Mapping[str, str] | None = None) -> Review:
    """Read a review. ``columns`` settles the roles id, score, label and order."""
    known = (
        *NAMES["document"],
        *NAMES["score"],
        *NAMES["probability"],
        *NAMES["label"],
        *_ORDER_NAMES,
    )
    table = read_table(given, (*known, "asreview label", "abstract"))
    table = _one_row_a_group(table)
    roles = Roles(table, columns)
    from_asreview = any(column_key(title).startswith("asreview") for title in table.titles)
    # Beside asreview_label, "included" holds labels that came with the data and were not read.
    label = roles.named("label", ["asreview label"])
    if label is None:
        label = roles.named("label", NAMES["label"], rivals=True)
    score = roles.named("score", NAMES["score"], rivals=True)
    if score is None:
        score = roles.named("score", NAMES["probability"], rivals=True)
    order = roles.named("order", _ORDER_NAMES)
    document = roles.named("id", NAMES["document"])
    if label is None:
        label = roles.only("label", roles.free(holds_labels), optional=bool(table.header))
    if label is None:
        raise InputError(
            f"{table.name} has no column of labels. Head one with label, and write 1 for relevant, "
            f"0 for not, and nothing for a document not read yet. {roles.describe()}"
        )
    if not table.header:
        first = table.columns[0]
        if document is None and 0 in roles.free() and (holds_words(first) or holds_ids(first)):
            document = roles.only("id", [0])
        if score is None:
            score = roles.only("score", roles.free(holds_numbers))
    if document is not None and column_key(table.titles[document]) not in _NOT_UNIQUE:
        _check_once(table, document)
    return Review(
        labels=read_labels(table, label, unknown=("-1", "-1.0") if from_asreview else ()),
        scores=None if score is None else table.numbers(score, missing=True),
        order=None if order is None else read_sequence(table, order),
        order_column="" if order is None else table.titles[order],
        from_asreview=from_asreview,
        name=table.name,
        ids=() if document is None else table.columns[document],
        columns=dict(zip(table.titles, table.columns, strict=True)),
        notices=table.notices
        + _doubts(table, document, order)
        + _unused(roles, score is None, order is None),
    )


def _one_row_a_group(table: Table) -> Table:
    """ASReview copies one decision to a record's duplicates, which would count as more reading."""
    column = table.find(["asreview group id"])
    if column is None:
        return table
    first: dict[str | int, int] = {}
    for row, group in enumerate(table.columns[column]):
        first.setdefault(group or row, row)
    if len(first) == len(table):
        return table
    rows = list(first.values())
    left_out = counted(len(table) - len(rows), "row")
    message = f"Documents that ASReview grouped as duplicates count once, leaving out {left_out}."
    return replace(
        table,
        columns=tuple(tuple(cells[row] for row in rows) for cells in table.columns),
        lines=[table.lines[row] for row in rows],
        notices=(*table.notices, Notice("duplicates", message)),
    )


def _check_once(table: Table, column: int) -> None:
    first: dict[str, int] = {}
    for row, cell in enumerate(table.columns[column]):
        if cell and first.setdefault(cell, row) != row:
            raise InputError(
                f"{table.place(row, column)}: {quoted(cell)} is also at {table.unit} "
                f"{table.lines[first[cell]]}. A document counted twice would make the review look "
                "more complete than it is, so keep one row for each."
            )


def _doubts(table: Table, document: int | None, order: int | None) -> tuple[Notice, ...]:
    """Signs that the rows are not one review, each document once, with a true reading order."""
    doubts = []
    names = [] if document is None else list(filter(None, table.columns[document]))
    if document is not None and (repeats := len(names) - len(set(names))):
        message = (
            f"{quoted(table.titles[document])} repeats an earlier row's in "
            f"{counted(repeats, 'row')}. Remove duplicates: each counts as one more document read."
        )
        doubts.append(Notice("repeated-names", message))
    for column in table.matching(_REVIEW_NAMES):
        if (reviews := len(set(table.columns[column]) - {""})) > 1:
            message = (
                f"{quoted(table.titles[column])} has {reviews:,} values, but the rows were taken "
                "as one review. A pass for all together says nothing of each alone."
            )
            doubts.append(Notice("several-reviews", message))
    if order is not None and column_key(table.titles[order]).endswith("time"):
        cells = table.columns[order]
        if holds_numbers(cells) and np.nanmax(table.numbers(order, missing=True)) < _EARLIEST:
            message = (
                f"{quoted(table.titles[order])} was taken to say when each document was read. If "
                "it says for how long, rename it; if it is the order, head it with order."
            )
            doubts.append(Notice("order-doubtful", message))
    return tuple(doubts)


def _unused(roles: Roles, no_score: bool, no_order: bool) -> tuple[Notice, ...]:
    """Point to columns that may be the missing score or order under another name."""
    titles = roles.table.titles
    free = {c: column_key(titles[c]) for c in roles.free()}
    hints = {
        "score": [
            c
            for c in roles.free(holds_numbers)
            if no_score and not all(cell.isdigit() for cell in roles.table.columns[c] if cell)
        ],
        "order": [c for c in free if no_order and any(w in free[c] for w in _MIGHT_BE_ORDER)],
    }
    return tuple(
        Notice(
            "unused-column",
            f"{listed([quoted(titles[c]) for c in found], 3, 'or')} may hold the {what}, but was "
            f"not used. If so, head that column with {role}.",
        )
        for role, what in (("score", "scores"), ("order", "reading order"))
        if (found := [c for c in hints[role] if not free[c].startswith("asreview")])
        and not roles.is_chosen(role)
    )
