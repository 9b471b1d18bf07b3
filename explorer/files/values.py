"""A column of values from JSON or from Python, seen as the text that a table would hold."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cached_property
from numbers import Integral, Real
from typing import Any
from uuid import UUID

import numpy as np
from numpy.typing import NDArray

ABSENT = object()  # the value under a key that a record lacks; None is a null

_PLAIN_NUMBERS = {int, float, np.int32, np.int64, np.float32, np.float64}


class Values(Sequence[str]):
    """Nothing is turned into text until it is asked for, so an unused column costs nothing."""

    def __init__(self, raw: Sequence[Any] | NDArray[Any]) -> None:
        self.raw = raw

    def __len__(self) -> int:
        return len(self.raw)

    def __getitem__(self, rows: Any) -> Any:
        found = self.raw[rows]
        return list(Values(found)) if isinstance(rows, slice) else as_cell(found) or ""

    def __iter__(self) -> Iterator[str]:
        return (cell or "" for cell in self.cells) if None in self.cells else iter(self.cells)  # type: ignore[arg-type]

    @cached_property
    def cells(self) -> Sequence[str | None]:
        """None stands for a value that is neither a number nor text."""
        values = self.raw.tolist() if isinstance(self.raw, np.ndarray) else self.raw
        types = set(map(type, values))
        if types <= {str} and all(map(str.isascii, values)):
            return list(map(str.strip, values))
        return list(map(str if types <= {int} else as_cell, values))

    def floats(self) -> NDArray[np.float64] | None:
        """The values, if all are finite numbers, which then skip the trip through text."""
        kind = self.raw.dtype.kind if isinstance(self.raw, np.ndarray) else "O"
        if kind in "iuf" or set(map(type, self.raw)) <= _PLAIN_NUMBERS:
            with suppress(OverflowError):
                numbers = np.array(self.raw, np.float64)
                return numbers if np.isfinite(numbers).all() else None
        return None


def as_cell(value: Any) -> str | None:
    """A whole float loses its ``.0``: pandas makes floats of ids beside a gap."""
    if isinstance(value, str):  # JSON can spell half of a surrogate pair, which cannot be printed
        return (value if value.isascii() else value.encode(errors="replace").decode()).strip()
    if getattr(value, "ndim", None) == 0 and hasattr(value, "__len__"):
        value = value.item()  # one number, as an array or a tensor
    if value is None or value is ABSENT:
        return ""
    if isinstance(value, Decimal | UUID):
        return str(value)
    if isinstance(value, Integral | np.bool_):
        return str(int(value))
    return repr(float(value)).removesuffix(".0") if isinstance(value, Real) else None
