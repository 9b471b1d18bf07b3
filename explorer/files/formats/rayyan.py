"""Rayyan's export, which keeps every member's decision in the notes.

A note reads ``RAYYAN-INCLUSION: {"R1"=>"Included", "R2"=>"Maybe"} | RAYYAN-LABELS: ...``.
"""

import re
from dataclasses import replace

from explorer.files.columns import NAMES
from explorer.files.table import Table, Wanted

DECISION = "rayyan_decision"
_INCLUSION = re.compile(r"RAYYAN-INCLUSION:\s*\{[^}]*")
_VOTE = re.compile(r"(?:=>|[\"']\s*:)\W*(included|maybe|excluded)\b", re.IGNORECASE)
_STRONGEST_FIRST = ("included", "maybe", "excluded")


def read(table: Table, wanted: Wanted) -> Table | None:
    if not wanted.knows(DECISION):
        return None
    notes = [table.columns[c] for c in table.matching(NAMES["notes"])]
    cells = [" | ".join(row) for row in zip(*notes, strict=True)]
    if table.header is None or not any(map(_INCLUSION.search, cells)):
        return None
    if table.matching([DECISION]):  # a reading list, in which the reviewer has gone on
        return table
    decisions = tuple(map(_decision, cells))
    return replace(table, header=(*table.header, DECISION), columns=(*table.columns, decisions))


def _decision(notes: str) -> str:
    votes = {vote.lower() for block in _INCLUSION.findall(notes) for vote in _VOTE.findall(block)}
    return next((vote for vote in _STRONGEST_FIRST if vote in votes), "")
