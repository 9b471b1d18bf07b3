"""Judgments in the form that Quepid imports.

Its importer wants the header bare, and would keep a protective apostrophe as part of the query. It
strips spaces, though, so a space keeps a spreadsheet from running a cell.
"""

import re
from collections.abc import Iterable

from explorer.files.export import as_text

_NEEDS_QUOTES = re.compile(r'[,";\t\r\n]')


def as_cell(text: str) -> str:
    """For a separated file that Quepid, a spreadsheet and our own readers all take as ``text``."""
    text = text if as_text(text) == text else f" {text}"
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def as_grade(grade: float | None) -> str:
    return "" if grade is None else f"{grade:.15g}"


def written(rows: Iterable[tuple[str, str, float | None]]) -> str:
    """``rows`` are a query, a document and a grade, which is None if it is still to be given."""
    cells: dict[str, str] = {}
    lines = ["query,docid,rating\n"]
    for query, document, grade in rows:
        if query not in cells:
            cells[query] = as_cell(query)
        plain = document if document.isalnum() else as_cell(document)
        lines.append(f"{cells[query]},{plain},{as_grade(grade)}\n")
    return "".join(lines)


def encoded(text: str) -> bytes:
    """With the mark that Excel needs, only if it does need it."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig", errors="replace")
