"""A column of positions, dates or times, as numbers that sort the way the events happened."""

import re
from datetime import UTC, datetime

import numpy as np

from explorer.errors import InputError
from explorer.files.columns import holds_numbers
from explorer.files.table import Table, is_missing
from explorer.text import quoted
from explorer.theory.checks import Floats

_DATE = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +)?"
    r"(?P<date>\w+[-/. ]+\w+[-/., ]+\d+)(?:[T, ]+(?P<hour>\d{1,2}):(?P<minute>\d\d)"
    r"(?::(?P<second>\d\d(?:[.,]\d+)?))?(?:\s*(?P<half>[ap]m))?"
    r"(?:(?: ?(?:GMT|UTC|Z)| (?=[+-]))"
    r"(?:(?P<sign>[+-])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?)?)?)?",
    re.IGNORECASE,
)
_LAYOUTS = (
    ("%Y %m %d",),
    ("%d %m %Y", "%d %m %y"),
    ("%m %d %Y", "%m %d %y"),
)
_NAMED_MONTHS = ("%d %b %Y", "%d %B %Y", "%d %b %y", "%b %d %Y", "%B %d %Y")


def read_sequence(table: Table, column: int) -> Floats:
    """A number for each cell, or NaN for a blank. Only the order of the numbers has meaning."""
    cells = table.columns[column]
    if holds_numbers(cells):
        return table.numbers(column, missing=True)
    distinct = [c for c in dict.fromkeys(cells) if not is_missing(c) and c != "NaT"]
    readings = [_read_all(distinct, layouts) for layouts in _LAYOUTS]
    whole = [reading for reading in readings if len(reading) == len(distinct)]
    if not whole:
        cell = distinct[max(map(len, readings))]
        raise InputError(
            f"{table.place(cells.index(cell), column)}: {quoted(cell)} gives no place in the "
            "reading order. Write 1, 2, 3 and so on, or a date and time such as 2025-03-31 14:05."
        )
    ranks = [np.unique(reading, return_inverse=True)[1] for reading in whole]
    if (differing := np.flatnonzero(ranks[0] != ranks[-1])).size:
        cell = distinct[differing[0]]
        raise InputError(
            f"{table.place(cells.index(cell), column)}: {quoted(cell)} could have the day or the "
            "month first, and the reading order depends on which. Write dates as 2025-03-31."
        )
    values = dict(zip(distinct, whole[0], strict=True))
    return np.array([values.get(cell, np.nan) for cell in cells], dtype=np.float64)


def _read_all(cells: list[str], layouts: tuple[str, ...]) -> list[float]:
    """The cells as seconds, as far as the first that does not fit."""
    seconds: list[float] = []
    days: dict[str, float | None] = {}
    for cell in cells:
        try:
            seconds.append(_seconds(datetime.fromisoformat(cell.removesuffix(" UTC"))))
            continue
        except (ValueError, OverflowError):
            match = _DATE.fullmatch(cell)
        if not match:
            break
        if match["date"] not in days:
            days[match["date"]] = _day(match["date"], layouts + _NAMED_MONTHS)
        day, hour, minute = days[match["date"]], int(match["hour"] or 0), int(match["minute"] or 0)
        if day is None or hour > 23 or minute > 59:
            break
        if match["half"]:
            hour = hour % 12 + 12 * (match["half"].lower() == "pm")
        second = float((match["second"] or "0").replace(",", "."))
        ahead = 60 * int(match["hours"] or 0) + int(match["minutes"] or 0)
        minute += ahead if match["sign"] == "-" else -ahead
        seconds.append(day + 3600 * hour + 60 * minute + second)
    return seconds


def _day(text: str, layouts: tuple[str, ...]) -> float | None:
    words = " ".join(re.findall(r"\w+", text))
    for layout in layouts:
        try:
            return _seconds(datetime.strptime(words, layout))
        except ValueError:
            continue
    return None


def _seconds(moment: datetime) -> float:
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
