"""The crowd of a hundred people.

A person is two round markers, a head and a body. A stripe of the paper's colour hides the lower
half of each row's bodies. Coordinates are pixels at the width ``WIDTH``, and the browser scales
the markers to the room that it has.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from explorer.figures import style
from explorer.figures.style import LOSS, MUTED, OTHER, PAPER, TEXT, YOURS, Figure, Trace
from explorer.theory.checks import Floats

PEOPLE = 100
WIDTH = 700
FAINT = "var(--faint)"


class Look(NamedTuple):
    """Whoever is helped, or would have been, is solid, and whoever is let down is hollow."""

    fill: str
    edge: str


WAITING = Look("var(--waiting)", "var(--waiting)")
HELPED = Look(YOURS, YOURS)
WASTED = Look(PAPER, OTHER)  # read something useless
NOTHING = Look(PAPER, MUTED)  # leaves with nothing
MISSED = Look(LOSS, LOSS)
ABSENT = Look(FAINT, FAINT)


class Group(NamedTuple):
    """The crowd at one page. It keeps its marks by ``id``, so they walk when the page moves."""

    id: int
    name: str
    caption: str
    kinds: Sequence[tuple[Look, int]]


def _people(x: Floats, y: Floats, looks: Sequence[Look], size: float) -> list[Trace]:
    """Each stands on (x, y), and is ``size`` wide."""

    def markers(lift: float, diameter: float) -> Trace:
        edge = {"color": [look.edge for look in looks], "width": size / 14 + 0.2}
        marker = {"size": diameter, "color": [look.fill for look in looks], "line": edge}
        return style.decoration(x.round(1), (y - lift).round(1), mode="markers", marker=marker)

    depth = size / 2 + 2
    rows = np.unique(y) + depth / 2
    ends = np.resize([-WIDTH, 2 * WIDTH, 2 * WIDTH, -WIDTH], 2 * len(rows))
    line = {"color": PAPER, "width": depth, "simplify": False}
    stripes = style.decoration(ends, rows.repeat(2), mode="lines", line=line)
    return [markers(0, size), stripes, markers(0.82 * size, 0.5 * size)]


def labels(x: Sequence[float], y: float, texts: Sequence[str], side: str) -> Trace:
    more = {"text": list(texts), "textposition": f"{side} center", "cliponaxis": False}
    return style.decoration(list(x), [y] * len(x), mode="text", **more)


def canvas(
    title: str, traces: Sequence[Trace], height: float, table: dict[str, object], **margin: int
) -> Figure:
    """A figure without axes, ``WIDTH`` by ``height`` within its margins."""
    margin = {"l": 0, "r": 0, "t": 0, "b": 0} | margin
    x, y = ({"range": span, "visible": False} for span in ([0, WIDTH], [height, 0]))
    whole, meta = round(height) + margin["t"] + margin["b"], table | {"width": WIDTH}
    return style.figure(title, traces, x, y, whole, margin=margin, meta=meta, showlegend=False)


def one(
    title: str, kinds: Sequence[tuple[str, Look, int, int]], *, labelled: bool = False
) -> Figure:
    """In tens. Each kind has a name, a look, a number of people, and a cross for a useless read."""
    names, looks, sizes, crosses = zip(*kinds, strict=True)
    kind, person = np.repeat(np.arange(len(kinds)), sizes), np.arange(PEOPLE)
    column, pitch = person // 5, 45 if labelled else 41
    x, y = 17 + column * 31.5 + column // 2 * 7.5, 34.0 + person % 5 * pitch
    traces = _people(x, y, [looks[k] for k in kind], 26)
    if labelled:
        count = np.array(crosses)[kind]
        for nth in (1, 2):
            colours = np.where(count >= nth, OTHER, "rgba(0,0,0,0)").tolist()
            shift = np.where(count == 2, 11 * nth - 16.5, 0)
            marker = {"symbol": "x", "size": 8.5, "color": colours, "line": {"width": 0}}
            traces.append(style.decoration(x + shift, y + 6, mode="markers", marker=marker))
        middles = [float(x[kind == k].mean()) for k in range(len(kinds))]
        traces.append(labels(middles, 0, names, "top"))
    rows = [[name, size, cross] for name, _, size, cross in kinds]
    heads = ["Who", "People", "Useless reads each"][: 2 + labelled]
    table = style.table(heads, (row[: len(heads)] for row in rows))
    return canvas(title, traces, y.max() + 4 + 8 * labelled, table, t=22 if labelled else 4)


def several(title: str, groups: Sequence[Group], cutoff: int | None = None) -> Figure:
    """The crowd once for each page, from left to right, with a line after ``cutoff`` of them."""
    room, person = WIDTH / len(groups), np.arange(PEOPLE)
    pitch = min(0.86 * room / 10, 17)
    middles = room * (np.arange(len(groups)) + 0.5)
    places = np.argsort([group.id for group in groups])
    x = (middles[places, None] + (person % 10 - 4.5) * pitch).ravel()
    y = np.tile((10 - person // 10) * pitch * 1.2, len(groups))
    looks = [look for place in places for look, n in groups[place].kinds for _ in range(n)]
    height = float(y.max()) + 4
    traces = [
        *_people(x, y, looks, 0.8 * pitch),
        labels(middles.tolist(), 0, [f"<b>{group.name}</b>" for group in groups], "top"),
        labels(middles.tolist(), height, [group.caption for group in groups], "bottom"),
    ]
    if cutoff is not None:
        at = float(np.clip(room * cutoff, 2, WIDTH - 2))
        line = {"color": TEXT, "width": 2.5, "dash": "dash"}
        traces.append(style.decoration([at, at], [0, height], mode="lines", line=line))
    table = style.table(["Page", "Of a hundred"], ((g.name, g.caption) for g in groups))
    return canvas(title, traces, height, table, t=22, b=22)
