"""Bare numbers: ``[0.95, 0.6]``, a row of them, or a model's predictions, one on each line."""

import re
from itertools import islice

from explorer.files.formats.trec import lines_of
from explorer.files.numbers import is_number, split_numbers
from explorer.files.source import Source
from explorer.files.table import Table, Wanted, is_missing

_OPENS = re.compile(r"\s*(?:(?:[\w.]*\(\s*)?[\[({]|c\()\s*[-+−.\d]")


def read(source: Source, wanted: Wanted) -> Table | None:
    if wanted.holds not in ("probabilities", "intents", "grades", "results"):
        return None
    if _OPENS.match(source.head(4096)):
        cells = split_numbers(source.text())
        wanted.most.check(len(cells), source.name)
        return (
            _table(source, cells, wanted) if 2 * sum(map(is_number, cells)) > len(cells) else None
        )
    top = [line for _, line in islice(lines_of(source), 2)]
    if wanted.holds == "results":
        return _predictions(source) if top and all(map(_is_lone, top)) else None
    cells = split_numbers(top[0]) if len(top) == 1 else []
    if not any(map(is_number, cells)) or not all(is_number(c) or is_missing(c) for c in cells):
        return None
    if wanted.holds != "grades" and re.fullmatch("[2-9]|[0-9]{2,}", cells[0]):
        return None  # an id such as 17, and its probability
    return _table(source, cells, wanted)


def _table(source: Source, cells: list[str], wanted: Wanted) -> Table:
    if wanted.holds == "intents":  # one document's
        return Table(source.name, None, tuple((cell,) for cell in cells), [1])
    return Table(source.name, None, (cells,), range(1, len(cells) + 1), unit="number")


def _is_lone(line: str) -> bool:
    return len(line.split()) == 1 and line.count(",") < 2 and is_number(line)


def _predictions(source: Source) -> Table:
    numbers, cells = zip(
        *((number, line.strip()) for number, line in lines_of(source)), strict=True
    )
    return Table(source.name, None, (cells,), numbers)
