"""The look that all charts share.

A figure is a plain dict in plotly's schema: building a ``go.Figure`` costs more than all the rest
of a drag's rerun. The tests pass every figure through ``go.Figure`` instead. A colour written
``var(--name)`` is filled in by the browser for the light or the dark theme.
"""

import html
import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from explorer.text import short
from explorer.theory.checks import Indices

Figure = dict[str, Any]
Trace = dict[str, Any]

YOURS = "var(--yours)"  # the user's own order: a solid blue line
BEST = "var(--best)"  # the PRP or best order: a dashed green line
OTHER = "var(--other)"  # a third contender: a dotted orange line
LOSS = "var(--loss)"  # what is lost or missed
MUTED = "var(--muted)"
BAND = "var(--band)"
TEXT = "var(--text)"
PAPER = "var(--paper)"

# After Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
DOCUMENT_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#666666")
_DASHES = {BEST: "dash", OTHER: "dot"}
UPRIGHT = {"color": MUTED, "width": 1.5, "dash": "dot"}
NO_TEXT = "\N{NO-BREAK SPACE}"  # plotly drops an empty label, and a moved mark never gets it back
MOST_POINTS = 200
MOST_MARKERS = 30
# A legend may be only as wide as the plot, unless it starts to the left of it. On a chart that
# shares its column, that is the difference between rows and a stack.
WIDE_LEGEND = {"x": -0.14, "xanchor": "left", "font": {"size": 12}}


def document_colours(ids: Iterable[int]) -> list[str]:
    return [DOCUMENT_COLOURS[i % len(DOCUMENT_COLOURS)] for i in ids]


def plain(text: str, longest: int = 40) -> str:
    """Users' text, such that plotly shows it and does not read it as markup."""
    return html.escape(short(text, longest), quote=False).replace("%{", "%\u2060{")


def thinned(size: int, keep: Sequence[int] | Indices = ()) -> Indices:
    """Which of ``size`` points to draw: closely at the top ranks, evenly after, and ``keep``."""
    if size <= MOST_POINTS:
        return np.arange(size)
    top = np.geomspace(1, size, MOST_POINTS // 2) - 1
    even = np.linspace(0, size - 1, MOST_POINTS // 2)
    return np.unique(np.concatenate([top, even, keep]).round().astype(np.intp))


def round_up(value: float) -> float:
    """A round number for the end of an axis, so that small changes leave the axis still."""
    if not value > 1e-300:
        return 1.0
    power = 10.0 ** math.floor(math.log10(value))
    return power * next(step for step in (1, 1.5, 2, 3, 4, 6, 8, 10, 15) if step * power >= value)


def line(name: str, x: ArrayLike, y: ArrayLike, colour: str = YOURS, **more: Any) -> Trace:
    return {
        "type": "scatter",
        "name": name,
        "x": x,
        "y": y,
        "mode": "lines+markers" if np.size(x) <= MOST_MARKERS else "lines",
        "line": {"color": colour, "width": 2.5, "dash": _DASHES.get(colour, "solid")},
        "marker": {"color": colour, "size": 7},
        **more,
    }


def decoration(x: ArrayLike, y: ArrayLike, **more: Any) -> Trace:
    """Marks that are left out of the legend, the tooltip and the chart's table."""
    unlisted = {"showlegend": False, "hoverinfo": "skip", "meta": "decoration"}
    return {"type": "scatter", "x": x, "y": y, **unlisted, **more}


def threshold(ends: ArrayLike, level: float) -> Trace:
    """The probability at which to stop, in the colour that it has on the cards."""
    trace = line("Threshold", ends, [level, level], LOSS, mode="lines")
    trace["line"]["dash"] = "dot"
    return trace


def bars(name: str, x: ArrayLike, y: ArrayLike, colour: Any = YOURS, **more: Any) -> Trace:
    return {"type": "bar", "name": name, "x": x, "y": y, "marker": {"color": colour}, **more}


def axis(title: str, low: float | None = None, high: float | None = None, **more: Any) -> Trace:
    """An axis; give ``low`` and ``high`` so that it stays still while the user drags."""
    limits = {} if low is None else {"range": [low, high]}
    return {"title": {"text": title}, **limits, **more}


def rank_axis(title: str, last: int, first: int = 1) -> Trace:
    margin = max(0.5, (last - first) * 0.01)
    ticks = {"dtick": 1} if last - first <= 20 else {}
    return axis(title, first - margin, last + margin, showgrid=False, **ticks)


def unit_axis(title: str, hover: str = ".4f") -> Trace:
    return axis(title, -0.03, 1.05, hoverformat=hover)


def upright(x: float, colour: str = MUTED) -> Trace:
    """A shape: a dotted line up the whole chart at ``x``."""
    place = {"x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1}
    return {"type": "line", **place, "line": {**UPRIGHT, "color": colour}}


def table(names: Iterable[str], rows: Iterable[Iterable[object]]) -> dict[str, object]:
    """A figure's ``meta``: what its Table button lists, where its marks are not its values."""
    cells = [[plain(c, 200) if isinstance(c, str) else c for c in row] for row in rows]
    return {"names": list(names), "rows": cells}


def figure(
    title: str, traces: Sequence[Trace], x: Trace, y: Trace, height: int = 320, **layout: Any
) -> Figure:
    """``title`` is plain text: it heads the chart, and names it for a screen reader."""
    return {
        "data": list(traces),
        "layout": {"title": {"text": title}, "xaxis": x, "yaxis": y, "height": height, **layout},
    }
