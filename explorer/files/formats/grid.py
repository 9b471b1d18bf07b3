"""Rows of cells become a table: find the header, and leave out titles and totals."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise, zip_longest

import numpy as np

from explorer import limits
from explorer.errors import InputError, Notice
from explorer.files.export import from_text
from explorer.files.numbers import is_number, parse_numbers
from explorer.files.table import Table, Wanted, column_key, is_missing
from explorer.text import counted, listed, quoted

Row = tuple[int, list[str]]  # the line on which it starts, and its cells

SAMPLE = 200
_PADDING = " \t\n\r\v\f\u00a0\u202f\u2009\u3000\ufeff\u200b"
_TITLE_ROWS = 30


def names_columns(cells: Sequence[str], wanted: Wanted) -> bool:
    """Whether these are beyond doubt a header: two wanted names or more, and no number."""
    cells = [cell.strip(' "') for cell in cells]
    return sum(map(wanted.knows, set(cells))) > 1 and not any(map(is_number, cells))


def as_table(
    name: str, found: Iterable[Row], wanted: Wanted, unit: str = "line", *notes: Notice
) -> Table:
    """Wanted names show where the header is. Failing those, a row of words above numbers is one."""
    rows, notices = _filled(found, name, wanted.most), list(notes)
    start, headed = _start(rows[:SAMPLE], wanted.knows)
    above, heading, body = rows[:start], rows[start][1] if headed else None, rows[start + headed :]
    if above and not headed:
        skipped = listed([quoted(" ".join(cells).strip()) for _, cells in above], 3)
        notices.append(Notice("title-skipped", f"{name}: {skipped} was taken for a title."))
    if heading and not any(map(wanted.knows, heading)):
        shown = listed([quoted(cell, 30) for cell in heading if cell], 4)
        notices.append(Notice("header-assumed", f"{name}: the header was taken to be {shown}."))
    if wanted.pairs:  # a row that starts with # is a comment, unless it is a full one: a hashtag
        body = [r for r in body if not r[1][0].startswith("#") or (heading and any(r[1][2:]))]
    if heading:
        body = [row for row in body if row[1] != heading]  # files joined end to end repeat it
        _check_widths(body, heading, f"{name}, {unit}", ragged=unit == "row")
    if heading and body and set(body[0][1]) <= {"", "-"}:  # a row for units, with none in it
        del body[0]
    if _ends_in_total(body):
        message = f"{name}, {unit} {body.pop()[0]}: a row of totals was left out."
        notices.append(Notice("totals-skipped", message))
    if not body:
        raise InputError(f"{name} has a header but no rows under it.")
    width = max(len(cells) for _, cells in rows[start:])  # short rows are filled out to this
    limits.CELLS.check(width * len(body), name)
    names, columns = _columns(heading, body)
    return Table(name, names, columns, [line for line, _ in body], tuple(notices), unit)


def _filled(rows: Iterable[Row], name: str, most: limits.Limit) -> list[Row]:
    kept: list[Row] = []
    most_rows, most_columns = most.value + _TITLE_ROWS, limits.COLUMNS.value
    room = limits.CELLS.value
    for line, raw in rows:
        cells = [cell.strip(_PADDING) for cell in raw]
        if any(cells):
            if len(cells) > most_columns:
                del cells[_width(cells) :]
                limits.COLUMNS.check(len(cells), f"{name}, line {line}")
            kept.append((line, cells))
            if (room := room - len(cells)) < 0:
                raise limits.CELLS.refusal(name)
            if len(kept) > most_rows:
                raise most.refusal(name)
    if not kept:
        raise InputError(f"{name} is empty.")
    return kept


def _width(cells: list[str]) -> int:
    return max((c for c, cell in enumerate(cells, 1) if cell), default=0)


def _start(sample: list[Row], is_known: Callable[[str], bool]) -> tuple[int, bool]:
    """The row at which the table starts, under any titles, and whether that row is a header."""
    rows = [cells for _, cells in sample]
    filled = [sum(map(bool, cells)) for cells in rows]
    usual = sorted(filled)[len(filled) // 2]
    best, most_named = 0, 0
    for r, cells in enumerate(rows[:_TITLE_ROWS]):
        named, numbers = sum(map(is_known, cells)), any(map(is_number, cells))
        wordy = named > 1 or not numbers or _numbered(cells[1:])
        if named > most_named and filled[r] >= min(usual, 2) and wordy:
            best, most_named = r, named
        if numbers and filled[r] >= max(usual, 3 if not most_named else 0):
            break
    looks_like_data = any(any(map(is_number, rows[r])) and filled[r] >= usual for r in range(best))
    if most_named > 1 or (most_named and not looks_like_data):
        return best, True
    start = next((r for r in range(len(rows)) if not _is_title(rows, r, usual)), 0)
    return start, _heads(rows[start], rows[start + 1 :])


def _numbered(cells: list[str]) -> bool:
    """Whether these count upwards, as headings do that are years or the numbers of subtopics."""
    return (
        len(cells) > 1
        and cells[0] != "0"
        and all(a.isdecimal() and len(a) < 9 and b == str(int(a) + 1) for a, b in pairwise(cells))
    )


def _is_title(rows: list[list[str]], r: int, usual: int) -> bool:
    """Whether a row is one lone piece of text, above a header or above rows with more cells."""
    cells = [cell for cell in rows[r] if cell]
    if r >= _TITLE_ROWS or r + 1 == len(rows) or len(cells) > 1 or is_number(cells[0]):
        return False
    below = rows[r + 1]
    if usual == 1 and sum(map(bool, below)) == 1:
        return len(below) > len(rows[r]) or _heads(below, rows[r + 2 :])
    if not rows[r][0] and _heads(rows[r], rows[r + 1 :]) and usual == 2:
        return False  # a heading over the numbers, and none over the names
    return len(rows[r]) == 1 or not any(map(is_number, below))


def _heads(cells: list[str], below: list[list[str]]) -> bool:
    """Whether ``cells`` are all words, with numbers under at least one of them."""
    if any(map(is_number, cells)):
        return False
    for c, cell in enumerate(cells):
        under = [row[c] for row in below if c < len(row) and row[c]]
        # A mistyped first value, such as 0.9x or n/a, must be refused and not become a heading.
        wordy = cell[:1].isalpha() or cell[:1] in "%#("
        if cell and wordy and not is_missing(cell) and 2 * sum(map(is_number, under)) > len(under):
            return True
    return False


def _ends_in_total(body: list[Row]) -> bool:
    """Whether the last row says "Total" and holds the sum of a column, so is not a document."""
    if len(body) < 3 or column_key(body[-1][1][0]) not in ("total", "totals", "grandtotal", "sum"):
        return False
    for c in range(1, len(body[-1][1])):
        try:
            column = [cells[c] if c < len(cells) else "" for _, cells in body]
            values = parse_numbers(column, str, blank=True)
        except InputError:
            continue
        if np.count_nonzero(values > 0) > 2 and np.isclose(
            np.nansum(values[:-1]), values[-1], 0.01
        ):
            return True
    return False


def _check_widths(body: list[Row], heading: list[str], place: str, *, ragged: bool) -> None:
    if ragged:  # in a workbook, a cell beyond the header cannot have shifted its neighbours
        return
    width = len(heading)
    for line, cells in body:
        if len(cells) > width and any(cells[width:]):
            raise InputError(
                f"{place} {line} has {counted(_width(cells), 'cell')} but the header has {width}: "
                f"{listed([quoted(cell, 25) for cell in cells], 6)}. A cell that holds the "
                "separator, such as a decimal comma, needs quotation marks around it."
            )


def _columns(
    heading: list[str] | None, body: list[Row]
) -> tuple[tuple[str, ...] | None, tuple[Sequence[str], ...]]:
    """The columns and their names, leaving out those with neither a name nor a value."""
    cells = zip_longest(heading or [], *(cells for _, cells in body), fillvalue="")
    kept = [column for column in cells if any(column)]
    kept = [tuple(map(from_text, c)) if re.search("['=]", "".join(c)) else c for c in kept]
    names = tuple(column[0] for column in kept)
    return names if heading else None, tuple(column[1:] for column in kept)
