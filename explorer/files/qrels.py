"""Relevance judgments, from any of the formats that people keep them in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from explorer.errors import InputError, Notice
from explorer.files.columns import NAMES, Roles, holds_labels, names, role_of, words_of
from explorer.files.formats.positions import swapped
from explorer.files.loading import Layout, load, no_column
from explorer.files.pairs import Options, PairFile, Pairs, Progress, no_progress
from explorer.files.ranking import lenient_numbers
from explorer.files.table import NeedsWholeTable
from explorer.text import counted

_RATER_WORDS = {"rater", "judge", "annotator", "assessor", "reviewer", "coder", "labeler", "expert"}
_HIGHEST_GRADE = 10  # of a column that is taken for grades with no name to go by


@dataclass(frozen=True, repr=False, eq=False)
class Qrels(PairFile):
    """Every graded row, repeats included: what they mean depends on the conventions."""

    with_blanks: Pairs  # the rows with no grade too, as a file of predictions counts them
    raters: tuple[str, ...]  # the columns whose mean is the grade, if there are several


def read_qrels(source: object, *, columns: Mapping[str, str] | None = None) -> Qrels:
    """Read judgments from a path, a file, a DataFrame or ``{query: {document: grade}}``.

    The result is for `evaluate` and `compare`, which refuse or merge grades that conflict.
    """
    options = Options(columns or {})
    qrels = load_qrels(source, options=options)
    options.check_used(qrels.reading)
    return qrels


def load_qrels(
    source: object, progress: Progress = no_progress, options: Options | None = None
) -> Qrels:
    if isinstance(source, Qrels):
        return source
    options = options or Options()
    found = load(source, "judgments", options, partial(_choose, raters=options.raters), progress)
    name, rows, notices = found.name, found.rows, list(found.notices)
    raters = tuple(found.reading.used[role] for role in rows.numbers if role != "grade")
    if raters:
        rows = replace(rows, numbers={"grade": _mean(list(rows.numbers.values()))})
    with_blanks, blank = rows, np.flatnonzero(np.isnan(rows.numbers["grade"]))
    if len(blank) == len(rows):
        raise InputError(f"There are no judgments in {name}: every grade is blank.")
    if len(blank):
        places = [rows.place(row) for row in blank[:3].tolist()]
        more = [f"{len(blank) - 3:,} more"] * (len(blank) > 3)
        message = (
            f"{name} has {counted(len(blank), 'row')} with a blank grade "
            f"({'; '.join(places + more)}). A blank is not a 0: the document is unjudged."
        )
        notices.append(Notice("blank-grade", message))
        rows = rows.take(np.flatnonzero(~np.isnan(rows.numbers["grade"])))
    if found.unnamed and found.from_file and not raters and (evidence := _like_a_run(rows)):
        message = f"{name} may be a run and not judgments: {evidence}."
        notices.append(Notice("maybe-swapped", message))
    checked = replace(found, rows=rows, notices=tuple(notices))
    return Qrels(**vars(checked), with_blanks=with_blanks, raters=raters)


def ranks_too(qrels: Qrels) -> bool:
    """Whether the judgments' file has a column that could rank their documents."""
    reading = qrels.reading
    unused = [title for title in reading.titles if title not in reading.used.values()]
    if reading.format == "lists of ids":
        return "rank" in reading.used
    orders = {"score", "probability", "distance", "rank"}
    return any(role_of(t) in orders or orders & set(map(role_of, words_of(t))) for t in unused)


def _choose(roles: Roles, raters: str) -> Layout:
    table, subtopic = roles.table, roles.named("subtopic")
    layout = {} if subtopic is None else {"subtopic": subtopic}
    grade = roles.named("grade")
    rivals = [c for c in roles.resembling("grade") if _could_be_grades(table.columns[c], np.inf)]
    if grade is None and len(rivals) == 1:
        grade = roles.only("grade", [rivals.pop()])
    if grade is None:
        titles = table.titles
        free = [c for c in roles.free(_could_be_grades) if titles[c] != f"column {c + 1}"]
        free = [c for c in free if not role_of(titles[c])]
        scores = table.matching(names("score", "probability", "value"))
        columns = rivals or [c for c in free if _RATER_WORDS & set(words_of(titles[c]))]
        if not columns and not any(_could_be_grades(table.columns[c]) for c in scores):
            columns = free
        if len(columns) > 1 or (columns and raters == "mean"):
            if table.blocks:
                raise NeedsWholeTable
            return layout | {
                f"grade {n}": c
                for n, c in enumerate(columns, 1)
                if roles.only(f"grade {n}", [c]) == c
            }
        if table.matching(NAMES["rank"] + NAMES["distance"]):
            refusal = swapped(table.name, "judgments", "it has ranks or distances, and no grades")
            raise roles.lacking(
                "grade", f"{refusal} If a column holds grades, choose it (--column grade=NAME)."
            )
        grade = roles.named("grade", names("score", "probability", "value"))
        rivals = [*free, *roles.resembling("score")]
    if grade is None:
        raise no_column(roles, "grade")
    own = lenient_numbers(table.columns[grade]) if rivals else None
    differing = (
        c
        for c in rivals
        if table.blocks
        or not np.array_equal(lenient_numbers(table.columns[c]), own, equal_nan=True)  # type: ignore[arg-type]
    )
    roles.note_others("grade", list(differing))
    return layout | {"grade": grade}


def _could_be_grades(cells: Sequence[str], highest: float = _HIGHEST_GRADE) -> bool:
    """Whether these are labels or numbers; under a ``highest``, in steps of a half."""
    top = list(filter(None, cells[:5000]))
    values = lenient_numbers(top)
    small = (np.abs(values) <= highest) & (np.isinf(highest) | (values % 0.5 == 0))
    return bool(top) and (
        holds_labels(top)
        or small.mean() >= 0.9
        or ((small | np.isnan(values)).all() and small.mean() >= 0.5)
    )


def _mean(columns: list[np.typing.NDArray[np.float64]]) -> np.typing.NDArray[np.float64]:
    """Of the raters who gave a grade. Rounding keeps 0.7, 1.4 and 0.9 from falling short of 1."""
    grades = np.clip(columns, -1e280, 1e280)
    given = np.count_nonzero(~np.isnan(grades), axis=0)
    return np.asarray(np.round(np.nansum(grades, axis=0) / np.where(given, given, np.nan), 12))


def _like_a_run(rows: Pairs) -> str:
    """The evidence, if each query's grades all differ as ranks or scores do."""
    grades = rows.numbers["grade"]
    order = np.lexsort((grades, rows.query))
    steps = np.diff(grades[order])[np.diff(rows.query[order]) == 0]
    in_file = np.diff(grades)[np.diff(rows.query) == 0]
    if len(steps) < 3:
        return ""
    if (steps == 1).all() and (grades.max() > 4 or (in_file == 1).all()):
        return f"each query's grades count up to as much as {grades.max():g}, as ranks do"
    unlike = (grades != np.floor(grades)) | (np.abs(grades) > 4)
    if (steps > 0).mean() > 0.9 and unlike.mean() > 0.5 and (in_file <= 0).all() and len(steps) > 5:
        return "each query's grades all differ and fall, as scores do"
    return ""
