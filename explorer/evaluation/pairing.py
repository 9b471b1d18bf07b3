"""Whether a run and some judgments belong together."""

import re
import unicodedata
from collections.abc import Iterable

import numpy as np

from explorer.errors import InputError
from explorer.files.formats.positions import swapped
from explorer.files.qrels import Qrels
from explorer.files.runs import Run
from explorer.text import listed, quoted


def check_pairing(qrels: Qrels, run: Run) -> None:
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


def near_miss(judged: Iterable[str], returned: Iterable[str]) -> str:
    """A sentence, after a space, on two different ids that were probably meant as one."""
    by_gist = {_gist(id_): id_ for id_ in returned}
    for id_ in judged:
        if (other := by_gist.get(_gist(id_), id_)) != id_:
            return f" {quoted(id_)} in the judgments is not {quoted(other)} in the run."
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
