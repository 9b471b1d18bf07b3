"""RIS, as reference managers and screening tools export it: a row for each record.

ASReview writes its decision as a note, ``ASReview_relevant``, and its other columns as notes such
as ``asreview_time: "2025-03-31 14:05:00"``. Those become the columns of its CSV export.
"""

import re
from typing import Any

from explorer import limits
from explorer.errors import InputError
from explorer.files.source import Source
from explorer.files.table import Table, Wanted

_START = re.compile(r"^TY  - ", re.MULTILINE)
_DECISION = re.compile(r"\bASReview_(relevant|irrelevant|not_seen)\b")
_LABELS = {"relevant": "1", "irrelevant": "0", "not_seen": ""}
_COLUMN = re.compile(r'\b(asreview_(?:time|group_id)): "?([^"<|]*?)\s*(?:["<|]|$)')
_FIELDS = {  # a column, and rispy's names for the tags that may hold it
    "id": ("id",),
    "title": ("title", "primary_title"),
    "authors": ("authors", "first_authors"),
    "year": ("year", "publication_year"),
    "doi": ("doi",),
    "abstract": ("abstract", "notes_abstract"),
    "notes": ("notes",),
}


def read(source: Source, wanted: Wanted) -> Table | None:
    if not _START.search(source.head()):
        return None
    import rispy

    lines = _lines(source, wanted.most)
    starts = _starts(lines, source.name)
    text = "\n".join(line for _, line in lines)
    rows = [_row(record) for record in rispy.loads(text, skip_unknown_tags=True)]
    header = tuple(dict.fromkeys(title for row in rows for title in row)) or ("title",)
    limits.CELLS.check(len(header) * len(rows), source.name)
    columns = tuple(tuple(row.get(title, "") for row in rows) for title in header)
    return Table(source.name, header, columns, starts)


def _lines(source: Source, most: limits.Limit) -> list[tuple[int, str]]:
    lines = []
    for number, line in source.lines():
        if line := line.strip("\ufeff \t\r\n"):
            lines.append((number, line))
            limits.CELLS.check(len(lines), source.name)
    most.check(sum(line.startswith("TY  -") for _, line in lines), source.name)
    return lines


def _starts(lines: list[tuple[int, str]], name: str) -> list[int]:
    """The line of each record. rispy would silently lose one that lacks its first or last tag."""
    starts: list[int] = []
    inside = False
    for number, line in lines:
        opens, closes = line.startswith("TY  -"), line.startswith("ER  -")
        if opens and inside:
            break
        if not inside and (closes or (line.startswith("TY") and not opens)):
            raise InputError(f'{name}, line {number}: this record does not begin with "TY  - ".')
        starts += [number] * opens
        inside = opens or (inside and not closes)
    if inside:
        raise InputError(
            f'{name}, line {starts[-1]}: this record does not end with "ER  - ". '
            "The file may have been cut short."
        )
    return starts


def _row(record: dict[str, Any]) -> dict[str, str]:
    row = {}
    for title, names in _FIELDS.items():
        if value := next(filter(None, map(record.get, names)), None):
            joint = " | " if title == "notes" else "; "
            row[title] = value if isinstance(value, str) else joint.join(value)
    notes = row.get("notes", "")
    if decisions := _DECISION.findall(notes):
        row["asreview_label"] = max(_LABELS[decision] for decision in decisions)
    return row | dict(_COLUMN.findall(notes))
