"""A review in progress: documents with scores, labels for those read, and the order of reading."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from explorer.errors import InputError, Notice
from explorer.files.citations import citations_of, without_strays
from explorer.files.columns import (
    NAMES,
    Roles,
    holds_ids,
    holds_labels,
    holds_numbers,
    holds_words,
    names,
    read_labels,
    words_of,
)
from explorer.files.formats import rayyan, read_table
from explorer.files.reading_order import LIST_ORDER, read_order
from explorer.files.source import Openable
from explorer.files.table import Reading, Table, column_key
from explorer.text import counted, listed, quoted
from explorer.theory.checks import Floats

ROLES = ("id", "label", "score", "order")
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
    format: str = ""
    used: Mapping[str, str] = field(default_factory=dict)  # the column that fills each role
    reading: Reading | None = None  # if it has just been read from a file

    @property
    def table(self) -> Table:
        rows = range(1, len(self.labels) + 1)
        columns = tuple(self.columns.values())
        return Table(self.name, tuple(self.columns), columns, rows, unit="row", format=self.format)


def read_review(given: Openable, columns: Mapping[str, str] | None = None) -> Review:
    """``columns`` settles any of ROLES."""
    known = names("document", "score", "probability", "label", "decision", "order", "study")
    table = read_table(given, (*known, "abstract", "notes"), chosen=columns)
    if "query" in table.implied or table.format == "LETOR":
        raise InputError(
            f"{table.name} holds judgments or a run, not a review. "
            "A review has a row for each document, under headings such as id, label and order."
        )
    roles = Roles(table, columns)
    document, label, score = _assign(roles)
    ids = () if document is None else table.columns[document]
    filled_down = [label, *table.matching([*NAMES["order"], LIST_ORDER])]
    table = without_strays(table, ids, _labels_if_any(table, label), filled_down)
    if not len(table):
        raise InputError(f"{table.name} lists no documents.")
    roles.table = table

    from_asreview = any(column_key(title).startswith("asreview") for title in table.titles)
    undecided = ("maybe",) if table.titles[label] == rayyan.DECISION else ()
    labels = read_labels(table, label, unknown=("-1", "-1.0") if from_asreview else undecided)
    order = read_order(roles, labels)
    if not table.matching(["asreview label"]):  # else the others came with ASReview's data
        roles.note_others("label", _other_labels(roles, labels))
    ids = () if document is None else table.columns[document]
    reading = roles.reading()
    used = dict(reading.used)
    if order:
        used["order"] = " + ".join(table.titles[c] for c in order.columns)
    placed = order is not None and not np.isnan(order.places[~np.isnan(labels)]).all()
    return Review(
        labels=labels,
        scores=None if score is None else table.numbers(score, missing=True),
        order=order.places if order else None,
        order_column=used.get("order", ""),
        from_asreview=from_asreview,
        name=table.name,
        ids=ids,
        columns=dict(zip(table.titles, table.columns, strict=True)),
        notices=(
            *roles.notices(),
            *(order.notices if order else ()),
            *_label_doubts(table, label, labels, placed=placed, has_column=order is not None),
            *_row_doubts(roles, ids),
            *_unused(roles, score is None, order is None),
        ),
        format=table.format,
        used={role: used[role] for role in ROLES if role in used},
        reading=reading,
    )


def _assign(roles: Roles) -> tuple[int | None, int, int | None]:
    """The columns of the id, the label and the score."""
    table = roles.table
    label = roles.named("label", NAMES["decision"])
    if label is None:
        label = roles.named("label", rivals=True)
    score = roles.named("score", rivals=True)
    if score is None:
        score = roles.named("score", NAMES["probability"], rivals=True)
    document = roles.named("id", names("record", "document"))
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
    return document, label, score


def _labels_if_any(table: Table, column: int) -> Floats:
    """The column as labels, with NaN for each cell that is none."""
    others = {cell for cell in set(table.columns[column]) if not holds_labels([cell])}
    return read_labels(table, column, unknown=others)


def _other_labels(roles: Roles, labels: Floats) -> list[int]:
    """Columns that may hold another stage's or another reviewer's decisions, and differ.

    Whatever its name, an earlier stage is known by keeping all that the later one kept.
    """
    table, others = roles.table, []
    named = roles.resembling("label") + roles.resembling("decision")
    for column in roles.free():
        cells = table.columns[column]
        if len(set(cells)) > 12 or table.titles[column].startswith("within_"):
            continue
        rival = _labels_if_any(table, column)
        filled = sum(map(bool, cells))
        if 2 * np.sum(~np.isnan(rival)) < filled or np.array_equal(rival, labels, equal_nan=True):
            continue
        earlier_stage = (labels == 1).any() and (rival[labels == 1] == 1).all() and 0 in rival
        if column in named or earlier_stage:
            others.append(column)
    return others


def _label_doubts(
    table: Table, column: int, labels: Floats, *, placed: bool, has_column: bool
) -> Iterator[Notice]:
    cells, title = table.columns[column], quoted(table.titles[column])
    if maybe := cells.count("maybe"):
        yield Notice(
            "undecided",
            f"{counted(maybe, 'document')} marked Maybe, and not included by anyone, counted as "
            "unread. Decide each of those.",
        )
    boxes = {cell.casefold() for cell in set(cells)} <= {"true", "false"}
    # A column such as "screened" may say which rows were read, by being blank for the rest.
    hinted = any(
        all(other[row] for row in np.flatnonzero(labels == 1).tolist()) and not all(other)
        for name, other in zip(table.titles, table.columns, strict=True)
        if set(words_of(name)) & {*_MIGHT_BE_ORDER, "read", "screened", "seen", "reviewer"}
    )
    unmarked = boxes or has_column or hinted
    if not placed and unmarked and 0 in labels and not np.isnan(labels).any():
        yield Notice(
            "unticked",
            f"{title} is filled in every row, and nothing shows which rows were read. Number those "
            "in a column headed order, or leave the label of the others blank.",
        )


def _row_doubts(roles: Roles, ids: Sequence[str]) -> Iterator[Notice]:
    """Signs that the rows are not one review, or that its studies cannot be told apart."""
    table = roles.table
    for column in table.matching(NAMES["review"]):
        if (reviews := len(set(table.columns[column]) - {""})) > 1:
            yield Notice(
                "several-reviews",
                f"{quoted(table.titles[column])} has {reviews:,} values, as judgments for "
                "several queries do. A pass for all together says nothing of each alone. Keep the "
                "rows of one, or rename that column if they are one review.",
            )
    if roles.is_chosen("id") or not table.matching(NAMES["reviewer"]):
        return
    cited = citations_of(table, ids)
    named = any(map(any, (cited.titles, cited.dois, *cited.study_ids)))
    repeated = any(len(set(cells)) < len(cells) for cells in cited.record_ids if all(cells))
    if len(set(cited.reviewers) - {""}) > 1 and not named and not repeated:
        yield Notice(
            "several-reviewers",
            "There are several reviewers, and nothing shows which rows are the same study. Add "
            "titles, or choose the column that names each study with --column id=NAME.",
        )


def _unused(roles: Roles, no_score: bool, no_order: bool) -> Iterator[Notice]:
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
    for role, what in ("score", "scores"), ("order", "reading order"):
        found = [quoted(titles[c]) for c in hints[role] if not free[c].startswith("asreview")]
        if found and not roles.is_chosen(role):
            yield Notice(
                "unused-column",
                f"{listed(found, 3, 'or')} may hold the {what}, but was not used. If so, choose it "
                f"with --column {role}=NAME.",
            )
