"""The columns that put a query's documents in order: a score, a distance or a rank."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from explorer.errors import InputError
from explorer.files.columns import Roles, as_label, holds_numbers, names
from explorer.files.numbers import parse_number, parse_numbers

SIGNS = {"score": 1, "distance": -1, "rank": -1}  # with these, higher is better


def order_columns(roles: Roles, query: int | None) -> dict[str, int]:
    """At most one of score and distance, and perhaps a rank. Rivals that disagree are noted."""
    table = roles.table
    found: dict[str, int] = {}
    for role in ("distance", "score") if roles.is_chosen("distance") else ("score", "distance"):
        column = None if found else _column(roles, role)
        found |= {} if column is None else {role: column}
    rank = _column(roles, "rank")
    found |= {} if rank is None else {"rank": rank}
    if len(found) > 1:  # an export may have both headings, and fill one
        found = {
            r: c for r, c in found.items() if any(table.columns[c][:1000]) or any(table.columns[c])
        } or found
    queries = () if query is None else table.columns[query]
    for role, column in found.items():
        for kind in ("rank",) if role == "rank" else ("score", "probability", "distance"):
            others = [c for c in roles.resembling(kind) if holds_numbers(table.columns[c])]
            sign = SIGNS[role] * SIGNS.get(kind, 1)
            differing = [
                c
                for c in others
                if table.blocks or disagree(queries, table.columns[column], table.columns[c], sign)
            ]
            roles.note_others(role, differing, "distance" if kind == "distance" else role)
    return found


def _column(roles: Roles, role: str) -> int | None:
    column = roles.named(role, names("score", "probability") if role == "score" else None)
    if column is not None:
        return column
    alike = [c for c in roles.resembling(role) if holds_numbers(roles.table.columns[c])]
    if role == "rank" and len(alike) > 1:
        return None
    return roles.only(role, alike)


def disagree(
    queries: Sequence[str], first: Sequence[str], second: Sequence[str], sign: int
) -> bool:
    """Whether ``sign`` times the second column orders some query's documents unlike the first."""
    codes = {query: code for code, query in enumerate(dict.fromkeys(queries))}
    query = np.array([codes[id_] for id_ in queries] or [0] * len(first))
    a, b = lenient_numbers(first), sign * lenient_numbers(second)
    order = np.lexsort((b, a, query))
    a, b, query = a[order], b[order], query[order]
    unlike = (b[1:] < b[:-1]) | ((a[1:] == a[:-1]) != (b[1:] == b[:-1]))
    return bool((unlike & (query[1:] == query[:-1])).any())


def lenient_numbers(cells: Sequence[str]) -> NDArray[np.float64]:
    """For comparing columns: NaN stands for whatever is neither a number nor a label."""
    with suppress(InputError):
        return parse_numbers(cells, str, blank=True)
    values: dict[str, float | None] = {}
    for cell in set(cells):
        try:
            values[cell] = parse_number(cell)
        except InputError:
            values[cell] = as_label(cell)
    return np.array([values[cell] for cell in cells], np.float64)
