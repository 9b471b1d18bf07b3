"""The edits that pages share: setting a field, and all that is done to cards."""

import msgspec
import numpy as np

from explorer.errors import InputError
from explorer.scenarios.base import Edit, S, position
from explorer.scenarios.documents import BoardScenario, Card, Documents
from explorer.text import quoted, short
from explorer.theory.ordering import prp_order


class Set(Edit, frozen=True):
    """Give a field that holds one number, word or switch another value."""

    field: str
    value: bool | int | float | str

    def apply(self, scenario: S) -> S:
        old = msgspec.structs.asdict(scenario).get(self.field)
        if not isinstance(old, bool | int | float | str):
            raise InputError(f"This page has no setting called {quoted(self.field)}.")
        kind = type(scenario).__annotations__.get(self.field)
        try:
            value: object = msgspec.convert(
                self.value, kind if isinstance(kind, type) else type(old)
            )
        except msgspec.ValidationError as error:
            raise InputError(f"{quoted(self.value)} cannot be used: {short(str(error))}.") from None
        return scenario.changed(**{self.field: value})


class BoardEdit(Edit, frozen=True):
    board: str

    def apply(self, scenario: BoardScenario) -> BoardScenario:
        documents = scenario.on_board(self.board)
        edited = self.edited(documents, scenario)
        return scenario if edited == documents else scenario.from_board(edited, self.board)

    def edited(self, documents: Documents, scenario: BoardScenario) -> Documents:
        raise NotImplementedError


class Move(BoardEdit, frozen=True):
    """Take a card to the rank ``value``."""

    card: int
    value: int

    def edited(self, documents: Documents, scenario: BoardScenario) -> Documents:
        target = min(max(self.value, 1), len(documents)) - 1
        return documents.moved(position(documents.ids, self.card), target)


class SetValue(BoardEdit, frozen=True):
    """A card's probability or grade. None is unjudged."""

    card: int
    column: int
    value: float | None

    def edited(self, documents: Documents, scenario: BoardScenario) -> Documents:
        row = position(documents.ids, self.card)
        [card] = documents.cards(row, row + 1)
        values = list(card.values)
        values[position(scenario.column_ids(self.board), self.column)] = self.value
        return documents.spliced(row, row + 1, Card(card.id, card.name, tuple(values)))


class Rename(BoardEdit, frozen=True):
    card: int
    value: str

    def edited(self, documents: Documents, scenario: BoardScenario) -> Documents:
        if not self.value.strip():
            raise InputError("A document needs a name. The old one stays.")
        row = position(documents.ids, self.card)
        [card] = documents.cards(row, row + 1)
        return documents.spliced(row, row + 1, Card(card.id, self.value.strip(), card.values))


class Remove(BoardEdit, frozen=True):
    card: int

    def edited(self, documents: Documents, scenario: BoardScenario) -> Documents:
        row = position(documents.ids, self.card)
        if len(documents) == 1:
            raise InputError("The last document stays: a ranking needs one.")
        return documents.spliced(row, row + 1)


class Add(BoardEdit, frozen=True):
    """The browser picks the id, so that the new card can be edited before the answer is back."""

    card: int
    name: str
    value: float
    rank: int | None = None  # at the end, unless only a part of a long list is on show

    def edited(self, documents: Documents, scenario: BoardScenario) -> Documents:
        row = len(documents) if self.rank is None else max(self.rank - 1, 0)
        free = documents.next_id if self.card in documents.ids else self.card
        card = Card(free, self.name, (self.value,) * len(documents.values))
        return documents.spliced(row, row, card)


class Sort(BoardEdit, frozen=True):
    def edited(self, documents: Documents, scenario: BoardScenario) -> Documents:
        return documents.reordered(prp_order(scenario.sort_key(self.board)))


class Shuffle(BoardEdit, frozen=True):
    def edited(self, documents: Documents, scenario: BoardScenario) -> Documents:
        order = np.random.default_rng().permutation(len(documents))
        return documents.reordered(order[::-1] if (np.diff(order) > 0).all() else order)


BOARD_EDITS = (Move, SetValue, Rename, Remove, Add, Sort, Shuffle)
