"""The list of documents that a board edits."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Self, TypeVar

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from explorer import limits
from explorer.errors import InputError
from explorer.scenarios.base import Scenario
from explorer.text import counted, quoted
from explorer.theory.checks import Floats, Indices

T = TypeVar("T")
_LARGEST_ID = 2**31


class Card(msgspec.Struct, frozen=True):
    """One row of ``Documents``, as a board shows it."""

    id: int
    name: str
    values: tuple[float | None, ...]


class Documents(msgspec.Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    """Documents in rank order, stored by column so that 100,000 stay cheap to edit.

    ``values`` holds one column of probabilities or grades (None is unjudged), or one for each
    intent. An id follows its document through moves and renames, and picks its colour.
    ``relevant`` is empty, or holds the true labels where the user's file had them.
    """

    names: tuple[str, ...]
    values: tuple[tuple[float | None, ...], ...]
    ids: tuple[int, ...]
    relevant: tuple[bool | None, ...] = ()

    def __post_init__(self) -> None:
        size = len(self.names)
        limits.DOCUMENTS.check(size, f"A list of {counted(size, 'document')}")
        limits.INTENTS.check(len(self.values), f"A list with {len(self.values)} columns of values")
        limits.LABEL_LENGTH.check(max(map(len, self.names), default=0), "A document's name")
        if not self.values:
            raise InputError("The documents have no column of values.")
        for column in (*self.values, self.ids, self.relevant or self.names):
            if len(column) != size:
                raise InputError(
                    f"There are {counted(size, 'document name')}, "
                    f"but a column has {counted(len(column), 'entry', 'entries')}."
                )
        if size and not (
            len(set(self.ids)) == size and min(self.ids) >= 0 and max(self.ids) < _LARGEST_ID
        ):
            raise InputError("Each document needs an id of its own, a whole number from 0.")

    @classmethod
    def of(
        cls,
        values: ArrayLike | Sequence[float | None],
        names: Iterable[str] | None = None,
        relevant: Iterable[bool | None] = (),
    ) -> Self:
        """From a value, or a row of values, for each document. Names default to D1, D2, ..."""
        table = np.asarray(values, dtype=np.float64)
        columns = table.T if table.ndim == 2 else table[np.newaxis]
        ids = range(columns.shape[1])
        return cls(
            names=tuple(f"D{i + 1}" for i in ids) if names is None else tuple(names),
            values=tuple(tuple(v if v == v else None for v in c) for c in columns.tolist()),
            ids=tuple(ids),
            relevant=tuple(relevant),
        )

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def matrix(self) -> Floats:
        """``matrix[document, column]``, read-only, with NaN for a missing value."""
        matrix = np.array(self.values, dtype=np.float64).T
        matrix.flags.writeable = False
        return matrix

    def check_probabilities(self, columns: int = 1) -> None:
        """Refuse anything but at least one document, each with ``columns`` probabilities."""
        if not self.names:
            raise InputError("There must be at least one document.")
        if len(self.values) != columns:
            raise InputError(
                f"Each document needs {counted(columns, 'probability', 'probabilities')}, "
                f"but has {len(self.values)}."
            )
        if not (self.matrix.min() >= 0 and self.matrix.max() <= 1):  # a NaN fails both
            row, column = np.argwhere(~((self.matrix >= 0) & (self.matrix <= 1)))[0]
            value = self.values[column][row]
            raise InputError(
                f"The probability of {quoted(self.names[row])} (rank {row + 1}) is "
                f"{'missing' if value is None else value}; it must lie from 0 to 1."
            )

    def reordered(self, order: Sequence[int] | Indices) -> Self:
        """The documents at the positions in ``order``."""
        positions = np.asarray(order).tolist()

        def pick(column: tuple[T, ...]) -> tuple[T, ...]:
            return tuple(map(column.__getitem__, positions)) if column else ()

        return type(self)(
            pick(self.names), tuple(map(pick, self.values)), pick(self.ids), pick(self.relevant)
        )

    def moved(self, source: int, target: int) -> Self:
        def move(column: tuple[T, ...]) -> tuple[T, ...]:
            rest = column[:source] + column[source + 1 :]
            return rest[:target] + column[source : source + 1] + rest[target:]

        values = tuple(map(move, self.values))
        return type(self)(move(self.names), values, move(self.ids), move(self.relevant))

    def cards(self, start: int, stop: int) -> list[Card]:
        rows = zip(*(column[start:stop] for column in self.values), strict=True)
        return list(map(Card, self.ids[start:stop], self.names[start:stop], rows))

    def spliced(self, start: int, stop: int, *cards: Card) -> Self:
        """With ``cards`` in place of the rows from ``start`` to ``stop``."""

        def put(column: tuple[T, ...], new: Iterable[T]) -> tuple[T, ...]:
            return column[:start] + tuple(new) + column[stop:]

        truth = dict(zip(self.ids[start:stop], self.relevant[start:stop], strict=False))
        return type(self)(
            put(self.names, (card.name for card in cards)),
            tuple(put(c, (card.values[i] for card in cards)) for i, c in enumerate(self.values)),
            put(self.ids, (card.id for card in cards)),
            put(self.relevant, (truth.get(card.id) for card in cards)) if self.relevant else (),
        )

    @property
    def next_id(self) -> int:
        return max(self.ids, default=-1) + 1


class BoardScenario(Scenario, frozen=True):
    """A scenario with cards. One that holds several lists tells them apart by ``board``."""

    def on_board(self, board: str = "") -> Documents:
        documents: Documents = self.documents  # type: ignore[attr-defined]
        return documents

    def from_board(self, documents: Documents, board: str = "") -> Self:
        return self.changed(documents=documents)

    def column_ids(self, board: str = "") -> Sequence[int]:
        """An id for each column of values, which follows it when another is removed."""
        return range(len(self.on_board(board).values))

    def sort_key(self, board: str = "") -> Floats:
        """What the board's Sort button puts in falling order."""
        return np.nan_to_num(self.on_board(board).matrix[:, 0], nan=-np.inf)
