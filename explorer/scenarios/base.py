"""What every scenario has in common."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Self, TypeVar

import msgspec


class Scenario(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """All that a page's numbers depend on.

    A subclass checks itself in ``__post_init__`` and raises ``InputError``, so examples, links,
    uploads and edits pass one validator. Its fields are a stored format: add one only with a
    default, and never rename one or change a default.
    """

    page: ClassVar[str]
    viewpoint: ClassVar[tuple[str, ...]] = ()  # fields that only say which part is on show

    def changed(self, **fields: Any) -> Self:
        """A checked copy with other values in ``fields``."""
        return type(self)(**{**msgspec.structs.asdict(self), **fields})


S = TypeVar("S", bound=Scenario)


@dataclass(frozen=True)
class Example(Generic[S]):
    """A named scenario, and in a sentence what there is to see in it."""

    name: str
    about: str
    scenario: S


class Edit(msgspec.Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    """A small change, which names its target by id, so that it means the same whenever it arrives.

    A control fills in the field called ``value``.
    """

    def apply(self, scenario: Any) -> Any:
        """The changed scenario. Raises ``InputError`` to refuse, or ``Gone``."""
        raise NotImplementedError


class Gone(LookupError):
    """An earlier edit removed this edit's target, so there is nothing left to do."""


def position(ids: Sequence[int], wanted: int) -> int:
    if wanted not in ids:
        raise Gone
    return ids.index(wanted)
