"""One record for each question, with a list of the ids wanted, of the ids retrieved, or both.

LlamaIndex writes ``expected_ids`` and ``retrieved_ids``; ragas, ``reference_context_ids`` and
``retrieved_context_ids``. In CSV, a cell holds the list as text.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from explorer.errors import InputError, Notice
from explorer.files.columns import NAMES, Roles, present, role_of, words_of
from explorer.files.formats.positions import swapped
from explorer.files.source import parse_json
from explorer.files.table import NeedsWholeTable, Table, Wanted, column_key, is_missing
from explorer.files.values import Values, as_cell
from explorer.text import counted, quoted

# A list of wanted ids fills the role of the grade, and one of retrieved ids that of the rank.
_FIRST_WORDS = {
    "grade": "expected reference relevant gold golden ground positive true correct target actual",
    "rank": "retrieved predicted returned ranked recommended result top",
}
_IDS = ("ids", "id", "docids")
_THINGS = ("docs", "documents", "contexts", "chunks", "items", "nodes", "passages", "sources")
_ALONE = ("expected", "relevant", "gold", "groundtruth", "retrieved", "recommended", "predicted")
_RANKINGS = ("results", "hits", "ranking", "predictions", "recommendations")
_ITEM = re.compile(r"""(?:np\.\w+\()?(?:'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|([^\s,()]+))\)?""")
_BARE_ITEM = re.compile(r"[^,;|\n]+")


def side_of(name: str) -> str | None:
    """ "grade" or "rank", if ``name`` is that of a list of wanted, or of retrieved, ids."""
    words = words_of(name) if len(name) < 80 else []
    if words and (words[-1] in _IDS + _THINGS or "".join(words) in _ALONE[:1] + _ALONE[4:6]):
        return next((s for s, first in _FIRST_WORDS.items() if words[0] in first.split()), None)
    return None


def read(table: Table, wanted: Wanted) -> Table | None:
    if not wanted.by_query or not table.header or not len(table):
        return None
    roles = Roles(table, present(table, _chosen(table, wanted)))
    lists = {side: _candidates(table, side) for side in _FIRST_WORDS}
    chosen = {side: roles.only(side, []) for side in lists}
    named = any(side_of(table.titles[c]) for found in lists.values() for c in found)
    picked = any(c is not None and _holds_lists(table, c) for c in chosen.values())
    has_ids = table.matching(name for name in NAMES["document"] if name not in ("id", "name"))
    if not picked and (not (named or all(lists.values())) or (has_ids and not all(lists.values()))):
        return None
    if table.blocks:
        raise NeedsWholeTable
    query = roles.named("query", (*NAMES["query"], "input", "id"))
    found = {side: roles.only(side, columns[:1]) for side, columns in lists.items()}
    sides = {"judgments": ["grade"], "results": ["rank"]}.get(wanted.holds, ["grade", "rank"])
    if found[sides[0]] is None:
        evidence = f"it lists no {'wanted' if sides[0] == 'grade' else 'retrieved'} ids"
        raise InputError(f"{swapped(table.name, wanted.holds, evidence)} {roles.describe()}")
    for side in sides:
        rivals = [c for c in lists[side][1:] if _by_id(table, c) == _by_id(table, lists[side][0])]
        roles.note_others(side, rivals)
    queries, notices = _questions(table, query, distinct=found["rank"] is not None)
    rows: list[tuple[str, Any, Any, int | None]] = []
    lines: list[int] = []
    for row, question in enumerate(queries):
        grades, ranking = (_items(table, row, found[s] if s in sides else None) for s in lists)
        graded = {id_: 1 if grade is None else grade for id_, grade in grades}
        rows += [(question, i, graded.get(i), rank) for rank, (i, _) in enumerate(ranking, 1)]
        retrieved = {id_ for id_, _ in ranking}
        rows += [(question, i, grade, None) for i, grade in graded.items() if i not in retrieved]
        lines += [table.lines[row]] * (len(rows) - len(lines))
        wanted.most.check(len(rows), table.name)
    columns = dict(zip(("query", "document", *lists), zip(*rows, strict=True), strict=False))
    kept = {
        r: Values(c)
        for r, c in columns.items()
        if r not in lists or (r in sides and found[r] is not None)
    }
    reading = replace(roles.reading(), format="lists of ids")
    return replace(
        table,
        header=tuple(kept),
        columns=tuple(kept.values()),
        lines=lines,
        notices=(*roles.notices(), *notices),
        reading=reading,
    )


def _chosen(table: Table, wanted: Wanted) -> dict[str, str]:
    """A list that is chosen as the documents is the one on the side that is being read."""
    side = "grade" if wanted.holds == "judgments" else "rank"
    chosen = {
        role: title for role, title in wanted.chosen.items() if role in ("query", *_FIRST_WORDS)
    }
    title = wanted.chosen.get("document", "")
    if side_of(title) in (side, None) and any(
        _holds_lists(table, c) for c in table.matching([title])
    ):
        chosen.setdefault(side, title)
    return chosen


def _by_id(table: Table, column: int) -> bool:
    return words_of(table.titles[column])[-1:] in ([word] for word in _IDS)


def _candidates(table: Table, side: str) -> list[int]:
    """Lists of ids come before lists of texts."""
    loose = _ALONE[:4] if side == "grade" else _ALONE[4:] + _RANKINGS
    found = [
        c
        for c, title in enumerate(table.titles)
        if (side_of(title) == side or column_key(title) in loose)
        and (_by_id(table, c) or _holds_lists(table, c))
    ]
    return sorted(found, key=lambda c: not _by_id(table, c))


def _holds_lists(table: Table, column: int) -> bool:
    cells = table.columns[column]
    top = cells.raw[:50] if isinstance(cells, Values) else cells[:50]
    return any(c[:1] in ("[", "{") if isinstance(c, str) else as_cell(c) is None for c in top)


def _questions(
    table: Table, column: int | None, *, distinct: bool
) -> tuple[list[str], list[Notice]]:
    """With a ranking of its own, each record is a query, even if its question was asked before."""
    if column is None:
        return [str(number) for number in range(1, len(table) + 1)], []
    queries, seen, again = list(table.columns[column]), Counter[str](), []
    for row, query in enumerate(queries):
        seen[query] += 1
        if distinct and query and seen[query] > 1:
            queries[row] = f"{query} ({seen[query]})"
            again.append(row)
    if not again:
        return queries, []
    message = (
        f"{table.name} repeats an earlier question in {counted(len(again), 'record')}. Each counts "
        f"as a query of its own, such as {quoted(queries[again[0]])} at {table.where(again[0])}."
    )
    return queries, [Notice("repeated-question", message)]


def _items(table: Table, row: int, column: int | None) -> list[tuple[str, Any]]:
    """The ids in a cell, each with its grade if the cell gives one."""
    if column is None:
        return []
    cells = table.columns[column]
    value = cells.raw[row] if isinstance(cells, Values) else cells[row]
    if (text := as_cell(value)) is not None:
        single = words_of(table.titles[column])[-1:] == ["id"]
        value = _parsed(text, single, table.place(row, column) if "{" in text[:3] else "")
    if not hasattr(value, "__iter__"):
        raise InputError(f"{table.place(row, column)}: {quoted(value)} is not a list of ids.")
    items = []
    for item in value.items() if isinstance(value, Mapping) else value:
        id_, grade = _item(item)
        if not (cell := as_cell(id_)) or cell == "...":
            raise InputError(f"{table.place(row, column)}: {quoted(item)} is not an id.")
        items.append((cell, grade))
    return items


def _item(item: Any) -> tuple[Any, Any]:
    if isinstance(item, Mapping):
        by_name = {column_key(str(key)): value for key, value in item.items()}
        names = (name for name in map(column_key, NAMES["document"]) if name in by_name)
        grades = (value for key, value in by_name.items() if role_of(key) == "grade")
        return by_name.get(next(names, "")), next(grades, None)
    return (item[0], item[1]) if isinstance(item, list | tuple) and len(item) == 2 else (item, None)


def _parsed(text: str, single: bool, place: str) -> Sequence[Any] | Mapping[Any, Any]:
    """A list as JSON, Python or NumPy prints it, or ids with commas, semicolons or bars between."""
    if is_missing(text):
        return []
    if place and ":" in text:
        as_json = text if '"' in text else text.replace("'", '"')
        found: list[Any] = parse_json(as_json, place, parse_int=str, parse_float=str)
        return found
    if text[0] + text[-1] in ("[]", "()", "{}"):
        return [_unescaped("".join(parts)) for parts in _ITEM.findall(text[1:-1])]
    if text[0] == "[":
        return ["..."]  # cut short, as a spreadsheet cuts a long cell
    return [text] if single else [id_ for id_ in _BARE_ITEM.findall(text) if id_.strip()]


def _unescaped(id_: str) -> str:
    if "\\" not in id_:
        return id_
    return re.sub(r"\\(?:u([0-9a-f]{4})|(.))", lambda m: m[2] or chr(int(m[1], 16)), id_)
