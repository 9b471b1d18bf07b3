"""Which queries belong to which segment, such as head and tail, or a language."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from explorer.errors import InputError, Notice
from explorer.files.columns import NAMES, Roles, as_id
from explorer.files.formats import read_table
from explorer.files.table import Reading
from explorer.text import listed, quoted

_QUERY = (*(name for name in NAMES["query"] if not name.startswith("group")), "id")
_SEGMENT = ("segment", "slice", "category", "group", "bucket", "class", "type", "value")


@dataclass(frozen=True, eq=False)
class Segments:
    """A query may be in several segments, or in none."""

    name: str
    members: Mapping[str, frozenset[str]] = field(repr=False)  # in the order of the file
    notices: tuple[Notice, ...] = ()
    reading: Reading | None = None

    @property
    def queries(self) -> frozenset[str]:
        return frozenset().union(*self.members.values())


def read_segments(given: object, columns: Mapping[str, str] | None = None) -> Segments:
    """From a file, a DataFrame or ``{query: segment}``. With no header, the query comes first."""
    table = read_table(given, _QUERY + _SEGMENT, chosen=columns)
    if table.header is None and len(table.columns) == 1:  # an id, a space, and a name
        cells = ([*line.split(None, 1), "", ""][:2] for line in table.columns[0])
        table = replace(table, columns=tuple(zip(*cells, strict=True)))
    roles = Roles(table, columns)
    query, segment = roles.named("query", _QUERY), roles.named("segment", _SEGMENT)
    free = roles.free(lambda _: True)
    if query is None and len(free) == 1 + (segment is None):
        query = roles.only("query", [free.pop(0)])
    if segment is None and len(free) == 1:
        segment = roles.only("segment", free)
    if query is None or segment is None:
        has = listed([quoted(title, 30) for title in table.titles], 12)
        raise roles.lacking(
            "query" if query is None else "segment",
            f"{table.name} needs two columns, called query and segment: it has {has}.",
        )
    members: dict[str, set[str]] = {}
    for row, (id_, name) in enumerate(
        zip(table.columns[query], table.columns[segment], strict=True)
    ):
        if name and not id_:
            raise InputError(f"{table.place(row)}: the query id is blank.")
        if name:
            members.setdefault(name, set()).add(as_id(id_))
    if not members:
        raise InputError(f"There are no segments in {table.name}: every one is blank.")
    frozen = {name: frozenset(ids) for name, ids in members.items()}
    return Segments(
        table.name, frozen, (*roles.notices(), *_alike(table.name, frozen)), roles.reading()
    )


def _alike(file: str, names: Iterable[str]) -> Iterator[Notice]:
    """A segment that a slip of the pen has split is too small to show its loss."""
    spellings: dict[str, list[str]] = {}
    for name in names:
        folded = unicodedata.normalize("NFKC", name).casefold().rstrip(".")
        spellings.setdefault(" ".join(folded.split()), []).append(quoted(name, 40))
    if split := [listed(group, 3) for group in spellings.values() if len(group) > 1]:
        message = f"{file} has segments whose names differ only in how they are typed: "
        yield Notice("segments-alike", f"{message}{'; '.join(split[:3])}. They are kept apart.")
