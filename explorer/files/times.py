"""Dates and times as numbers that sort the way the events happened."""

import re
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import cache

import numpy as np
from dateutil import parser

from explorer.errors import InputError, Notice
from explorer.text import quoted
from explorer.theory.checks import Floats

CLOCK = re.compile(r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?\s*(?:[ap]\.?m\.?)?(?:\s*[a-z]{1,4})?", re.I)
_MINUTES = re.compile(r":([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))?")
_SHORT_DATE = re.compile(r"(?<![\w:])(\d\d?)[-/. ]+(\d\d?|[a-z]{3,})[-/. ]+\d\d+(?![\d:])", re.I)
# dateutil takes GMT+2 for two hours behind, as POSIX does, and stumbles on a zone's long name.
_NOT_FOR_DATEUTIL = re.compile(r"(?:GMT|UTC)(?=[+-])|\(.*\)$")
_SPAN = re.compile(r"\s\d\d?:\d\d-\d\d?:\d\d$")
_HOURS_AHEAD = {
    **{"WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3},
    **{"AEST": 10, "AEDT": 11, "EST": -5, "EDT": -4, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7},
}
_LAYOUTS = (("day", "month"), ("month", "day"), ("year", "month"))


def read_times(cells: Sequence[str], place: Callable[[int], str]) -> tuple[Floats, list[Notice]]:
    """Seconds for each cell, or NaN for a blank. All the dates must have one layout."""
    distinct = [cell for cell in dict.fromkeys(cells) if cell]
    readings = {layout[0]: _read_all(distinct, layout) for layout in _LAYOUTS}
    whole = {first: times for first, times in readings.items() if len(times) == len(distinct)}

    def blame(index: int) -> str:
        return f"{place(cells.index(distinct[index]))}: {quoted(distinct[index])}"

    if not whole:
        raise InputError(
            f"{blame(max(map(len, readings.values())))} gives no place in the reading order. "
            "Write 1, 2, 3 and so on, or a date and time such as 2025-03-31 14:05."
        )
    ranks = {first: np.unique(times, return_inverse=True)[1] for first, times in whole.items()}
    if "day" in ranks and "month" in ranks and (ranks["day"] != ranks["month"]).any():
        raise InputError(
            f"{blame(int(np.argmax(ranks['day'] != ranks['month'])))} could have the day or the "
            "month first, and the reading order depends on which. Write dates as 2025-03-31."
        )
    best = min(whole, key=lambda first: np.ptp(whole[first] or [0]))  # a review takes months
    notices = []
    if (differing := np.any([rank != ranks[best] for rank in ranks.values()], axis=0)).any():
        message = (
            f"{blame(int(np.argmax(differing)))} could have the year first or last, and the "
            "reading order depends on which. Write dates as 2025-03-31."
        )
        notices.append(Notice("order-ambiguous", message))
    seconds = dict(zip(distinct, whole[best], strict=True))
    return np.array([seconds.get(cell, np.nan) for cell in cells], dtype=np.float64), notices


def _read_all(cells: list[str], layout: tuple[str, str]) -> list[float]:
    """The cells as seconds, as far as the first that does not fit."""
    zones: set[str | int | None] = set()

    def offset(name: str | None, ahead: int | None) -> int:
        if ahead is None and name in _HOURS_AHEAD:
            ahead = 3600 * _HOURS_AHEAD[name]
        zones.add(name if ahead is None else 0)
        if len(zones) > 1 and any(isinstance(zone, str) for zone in zones):
            raise ValueError("A zone of unknown offset will do only if every time is in it.")
        return ahead or 0

    @cache  # dateutil is slow, so it is asked once for each hour
    def start_of(hour: str) -> float:
        short = _SHORT_DATE.search(hour)
        first = layout[0] if short else ""
        moment = parser.parse(
            _NOT_FOR_DATEUTIL.sub(" ", hour),
            default=datetime.min,
            dayfirst=first == "day",
            yearfirst=first == "year",
            tzinfos=offset,
        )
        # It takes the layout as a hint only, and fills in what a cell leaves out.
        written = zip(short.groups(), layout, strict=True) if short else ()
        if moment.year == 1 or any(
            text.isdigit() and int(text) != getattr(moment, part) % 100 for text, part in written
        ):
            raise ValueError(hour)
        return float(moment.timestamp())

    def seconds(cell: str) -> float:
        try:
            moment = datetime.fromisoformat(cell)
        except ValueError:
            past = _MINUTES.search(cell)
        else:
            return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
        if _SPAN.search(cell):
            raise ValueError(cell)
        if not past:
            return start_of(cell)
        hour = start_of(_MINUTES.sub(":00", cell, count=1))
        return hour + 60 * int(past[1]) + float((past[2] or "0").replace(",", "."))

    times = []
    for cell in cells:
        try:
            times.append(seconds(cell))
        except (ValueError, ArithmeticError):
            break
    return times
