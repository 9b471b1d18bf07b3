"""Tables as CSV that a spreadsheet opens without running anything."""

import csv
import io
import re
from collections.abc import Mapping
from typing import Any

import numpy as np

_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r])")
_WRAPPED = re.compile(r'="([^"]*)"')
_SIGNED_NUMBER = re.compile(r"[+-](?:\d+[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d+)?%?", re.ASCII)


def as_text(cell: str) -> str:
    """``cell`` with an apostrophe in front if a spreadsheet would take it for a formula."""
    return "'" + cell if _FORMULA.match(cell) and not _SIGNED_NUMBER.fullmatch(cell) else cell


def from_text(cell: str) -> str:
    """The reverse of `as_text`, and of ``="007"``, with which other programs keep an id text."""
    if wrapped := _WRAPPED.fullmatch(cell):
        return wrapped[1]
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def to_csv(table: Mapping[str, Any]) -> bytes:
    """A dict of columns, or a DataFrame without its index, in UTF-8 with the mark that Excel needs.

    Numbers keep every digit and missing values are blank.
    """
    columns = [[_cell(name), *map(_cell, _values(column))] for name, column in table.items()]
    # A spreadsheet set to split at semicolons or tabs would start a new cell inside a bare one.
    risky = any(re.search(r"[;\t]", "".join(column)) for column in columns)
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL if risky else csv.QUOTE_MINIMAL)
    writer.writerows(zip(*columns, strict=True))
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _values(column: Any) -> Any:
    if hasattr(column, "isna"):  # pandas has missing values of its own
        return column.to_numpy(dtype=object, na_value=None).tolist()
    return np.asarray(column, dtype=object).tolist()


def _cell(value: object) -> str:
    if value is None or value != value:
        return ""
    return str(value) if isinstance(value, int | float) else as_text(str(value))
