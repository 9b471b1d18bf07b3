"""Whether a run and some judgments belong together."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow.compute as pc

from explorer.errors import InputError, Notice
from explorer.files.arrays import to_texts
from explorer.files.formats import PYTHON_VALUES
from explorer.files.formats.positions import swapped
from explorer.files.pairs import PairFile
from explorer.files.qrels import Qrels
from explorer.files.runs import Run, beside
from explorer.text import listed, quoted

_PARENT_MARKS = ("::", "__", *"#|:_-/.@~ ")
_SAMPLE = 1000


def paired(qrels: Qrels, run: Run) -> Run:
    """``run`` as it is scored against ``qrels``, unless the two cannot belong together."""
    run = beside(qrels, run)
    _check_two_columns(qrels, run)
    if set(qrels.rows.queries).isdisjoint(run.rows.queries):
        judged, returned = (
            listed([quoted(query) for query in rows.queries], 3) for rows in (qrels.rows, run.rows)
        )
        raise InputError(
            f"No query is in both {qrels.name} ({judged}) and {run.name} ({returned}). Ids must "
            f"match exactly, as text.{near_miss(qrels.rows.queries, run.rows.queries)}"
        )
    if qrels.from_file and run.from_file and look_swapped(qrels, run):
        evidence = f"its grades look like scores, and the scores in {run.name} look like grades"
        raise InputError(
            f"{swapped(qrels.name, 'judgments', evidence)} If they are in order, name the "
            "judgments' column grade."
        )
    return run


def _check_two_columns(qrels: Qrels, run: Run) -> None:
    """Scores that grade themselves would make any run perfect.

    A mapping has no columns, and one of grades may be meant as the perfect run.
    """
    reading, grades = qrels.reading, qrels.rows.numbers["grade"]
    if not _same_column(qrels, run):
        return
    meant = reading.format == PYTHON_VALUES or np.isin(grades, np.arange(-2, 5)).all()
    if not (meant and reading.titles == ("document", "value", "query")):
        has = listed([quoted(title, 30) for title in reading.titles], 12)
        raise InputError(
            f"{quoted(reading.used['grade'])} of {qrels.name} would be both the grade and the "
            "score. Choose a column for each (--column grade=NAME --column score=NAME). It has "
            f"{has}."
        )


def _same_column(qrels: Qrels, run: Run) -> bool:
    title, rows, own = qrels.reading.used.get("grade"), qrels.with_blanks, run.rows
    ordering = (run.reading.used.get(role) for role in ("score", "distance", "rank"))
    alike = qrels.reading.titles == run.reading.titles and len(rows) == len(own)
    if title is None or title not in ordering or not alike:
        return False
    grades = np.abs(rows.numbers["grade"])
    same = any(np.array_equal(grades, np.abs(column)) for column in own.numbers.values())
    return same and rows.documents.equals(own.documents)


def pairing_notices(qrels: Qrels, run: Run, *, any_judged: bool | None = None) -> Iterator[Notice]:
    """Signs that the two do not belong together. ``any_judged`` saves a pass, if it is known."""
    run = beside(qrels, run)
    if look_swapped(qrels, run) and "maybe-swapped" not in (n.code for n in qrels.notices):
        message = "The grades look like scores and the scores like grades. Are the two swapped?"
        yield Notice("maybe-swapped", message)
    if qrels.from_file and _same_column(qrels, run):
        message = f"The scores in {run.name} are the grades themselves, so its ranking is perfect."
        yield Notice("maybe-swapped", message)
    if not (_any_judged(qrels, run) if any_judged is None else any_judged):
        message = (
            f"No document in {run.name} is judged for its query in {qrels.name}, so nothing in it "
            f"counts as relevant. {_remedy(qrels, run)}"
        )
        yield Notice("no-document-judged", message)


def _any_judged(qrels: Qrels, run: Run) -> bool:
    judged, rows = qrels.rows, run.rows
    known = pc.indices_nonzero(pc.is_in(rows.documents, judged.documents))
    if not len(known):
        return False
    queries = (judged.queries[code] for code in judged.query.tolist())
    pairs = set(zip(queries, judged.documents.to_pylist(), strict=True))
    return any(
        (rows.queries[rows.query[r]], rows.documents[r].as_py()) in pairs for r in known.to_pylist()
    )


def _remedy(qrels: Qrels, run: Run) -> str:
    for file, other in ((run, qrels), (qrels, run)):
        reading = file.reading
        for title, cells in zip(reading.titles, zip(*reading.sample, strict=True), strict=False):
            if title not in reading.used.values() and _holds_any(other, cells):
                return (
                    f"{quoted(title)} of {file.name} holds ids that match: choose it as the "
                    f"document (--column {quoted(f'document={title}', 99)})."
                )
    returned, judged = (file.rows.documents[:_SAMPLE].to_pylist() for file in (run, qrels))
    tail = re.search(r"[\W_]{1,3}[A-Za-z]{1,12}[\W_]?(?=\d+$)", returned[0][-40:])  # _chunk_7
    for mark in (*_PARENT_MARKS, *([tail[0]] if tail else [])):
        if _holds_any(qrels, [id_.rpartition(mark)[0] for id_ in returned]):
            return (
                f"Its ids, such as {quoted(returned[0])}, look like chunks of judged documents: "
                f"set the parent to {quoted(mark)} (--parent {quoted(mark)})."
            )
    return near_miss(judged, returned).strip() or (
        f"It has ids such as {quoted(returned[0])}, and the judgments such as {quoted(judged[0])}. "
        "Are they of one collection? For chunks, or other ids, see --parent and --column."
    )


def _holds_any(file: PairFile, ids: Iterable[str]) -> bool:
    return bool(pc.any(pc.is_in(file.rows.documents, to_texts(list(ids)))).as_py())


def near_miss(judged: Iterable[str], returned: Iterable[str], where: str = "the run") -> str:
    """A sentence, after a space, on two different ids that were probably meant as one."""
    by_gist = {_gist(id_): id_ for id_ in returned}
    for id_ in judged:
        if (other := by_gist.get(_gist(id_), id_)) != id_:
            return f" {quoted(id_)} in the judgments is not {quoted(other)} in {where}."
    return ""


def _gist(id_: str) -> str:
    plain = unicodedata.normalize("NFKC", id_).casefold().removesuffix(".0")
    return re.sub(r"[\W_]|(?<!\d)0+(?=\d)", "", plain)


def look_swapped(qrels: Qrels, run: Run) -> bool:
    """For formats that can hold either: the grades all differ, and the scores repeat a few."""
    if not qrels.unnamed or len(run.rows.numbers) > 1 or len(qrels.rows) < len(run.rows):
        return False
    [scores], grades = run.rows.numbers.values(), qrels.rows.numbers["grade"]
    levels = np.unique(scores)
    if not np.isin(levels, np.arange(-2, 5)).all() or len(levels) == len(scores):
        return False
    if "rank" in run.rows.numbers and not run.unnamed:
        return False
    distinct = np.unique(np.column_stack([qrels.rows.query, grades]), axis=0)
    unlike_grades = (grades != np.floor(grades)) | (np.abs(grades) > 4)
    return bool(len(distinct) > 0.9 * len(grades) and unlike_grades.mean() > 0.5)
