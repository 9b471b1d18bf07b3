"""Edits of the stopping page."""

from explorer.scenarios.base import Edit
from explorer.scenarios.stopping.model import Stopping


class SetTotal(Edit, frozen=True):
    """The collection's size as typed. Blank means that the file lists all of it."""

    value: str

    def apply(self, scenario: Stopping) -> Stopping:
        return scenario.with_total(self.value)
