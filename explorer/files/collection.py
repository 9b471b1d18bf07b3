"""Documents and queries to search: JSON Lines, JSON, a table, or plain text with one on a line."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from explorer import limits
from explorer.errors import InputError, Notice
from explorer.files.columns import NAMES, Roles
from explorer.files.formats import read_table
from explorer.files.source import Openable
from explorer.files.table import Holds, Reading, Table
from explorer.files.values import ABSENT, Values, as_cell
from explorer.text import listed, quoted


@dataclass(frozen=True)
class Texts:
    """Documents or queries in the order of their file. A title may be empty, and so may a text."""

    name: str
    ids: Sequence[str]
    titles: Sequence[str]
    texts: Sequence[str]
    notices: tuple[Notice, ...] = ()
    reading: Reading | None = field(default=None, compare=False)

    def whole(self) -> Iterable[str]:
        """What is searched: each title and its text."""
        return (f"{title} {text}" for title, text in zip(self.titles, self.texts, strict=True))


@dataclass(frozen=True)
class _Kind:
    """The names of the columns. One in ``either`` holds ids in some tools and text in others."""

    noun: str
    holds: Holds
    most: limits.Limit
    ids: tuple[str, ...]
    titles: tuple[str, ...]
    texts: tuple[str, ...]
    either: tuple[str, ...]


def _ids(role: str, *more: str) -> tuple[str, ...]:
    """The role's names that can only be ids. Its first few come before a plain ``id``."""
    plain = [name for name in NAMES[role] if name.endswith(("id", "no"))]
    return (
        *plain[:3],
        "id",
        *(n for n in plain[3:] if n not in ("uid", "user id", "group id")),
        *more,
    )


_DOCUMENTS = _Kind(
    *("document", "documents", limits.COLLECTION_DOCUMENTS),
    ids=_ids("document"),
    titles=(*NAMES["title"], "name"),
    texts=NAMES["text"],
    either=("document", "doc", "passage"),
)
_QUERIES = _Kind(
    *("query", "queries", limits.ROWS),
    ids=_ids("query", "number", "num"),
    titles=(),
    texts=("query text", "text", "question", "title", "keywords", "contents", "description"),
    either=("query", "topic"),
)


def read_documents(given: Openable, columns: Mapping[str, str] | None = None) -> Texts:
    """The roles are id, title and text."""
    return _read(given, _DOCUMENTS, columns)


def read_queries(given: Openable, columns: Mapping[str, str] | None = None) -> Texts:
    """The roles are id and text."""
    return _read(given, _QUERIES, columns)


def _read(given: Openable, kind: _Kind, columns: Mapping[str, str] | None) -> Texts:
    known = kind.ids + kind.titles + kind.texts + kind.either
    table = read_table(given, known, most=kind.most, holds=kind.holds, chosen=columns)
    roles, name = Roles(table, columns), table.name
    id_column, title_column, text_columns = _choose_columns(roles, kind)
    notices = list(table.notices)
    if unused := [quoted(table.titles[c]) for c in roles.free() if c not in text_columns]:
        notices.append(Notice("columns-unused", f"{name}: {listed(unused)} went unused."))
    if table.header is None and len(text_columns) > 1:
        message = f"{name} has no header, so every column after the first is read as text."
        notices.append(Notice("columns-joined", message))
    if id_column is None:
        ids: Sequence[str] = [str(number) for number in range(1, len(table) + 1)]
        if table.header:
            message = f"{name} has no id column, so its rows are numbered from 1."
            notices.append(Notice("ids-numbered", message))
    else:
        ids = _checked_ids(table, id_column, kind)
    _check_keys(table, text_columns + ([] if title_column is None else [title_column]))
    blank = [""] * len(table)
    rows = zip(blank, *(_paragraphs(table.columns[c]) for c in text_columns), strict=True)
    texts = [" ".join(filter(None, cells)) for cells in rows]
    titles = blank if title_column is None else _paragraphs(table.columns[title_column])
    if not any(texts) and not any(titles):
        raise InputError(f"{name}: every {kind.noun} is empty.")
    reading = roles.reading()
    if len(text_columns) > 1:
        joined = " + ".join(table.titles[c] for c in text_columns)
        reading = replace(reading, used={**reading.used, "text": joined})
    return Texts(name, ids, titles, texts, tuple(notices), reading)


def _choose_columns(roles: Roles, kind: _Kind) -> tuple[int | None, int | None, list[int]]:
    """The id, the title and the text. With no header: an id, then everything else is text."""
    table = roles.table
    ids = roles.named("id", kind.ids)
    title = roles.named("title", kind.titles) if kind.titles else None
    free = roles.free(lambda _: True)
    if table.header is None:
        if len(free) > 1 and not roles.is_chosen("id"):
            ids = roles.only("id", [free.pop(0)])
            _check_short(table, table.columns[0])
        texts = free
    else:
        texts, either = (
            [c for c in table.matching(n) if c in free] for n in (kind.texts, kind.either)
        )
        if ids is None and either and (texts or len(either) > 1):
            ids = roles.only("id", [either.pop()])
        texts = texts + either if kind.titles else (either + texts)[:1]
    first = roles.only("text", texts[:1])
    texts = texts if not roles.is_chosen("text") else [] if first is None else [first]
    if not texts and title is None:
        raise InputError(
            f"{table.name} has {listed([quoted(t) for t in table.titles], 8)}, but nothing that "
            f'holds the text of a {kind.noun}. Name that one "text".'
        )
    return ids, title, texts


def _check_short(table: Table, ids: Sequence[str]) -> None:
    for row, cell in enumerate(ids):
        if len(cell.split()) > 3:
            raise InputError(
                f"{table.place(row)} starts with {quoted(cell)}, which does not look like an "
                "id. Add a header that names the columns, such as id and text."
            )


def _paragraphs(cells: Sequence[str]) -> Sequence[str]:
    """In JSON, a list of paragraphs is one text."""
    if not isinstance(cells, Values):
        return cells
    return [_text(value) or "" for value in cells.raw]


def _text(value: object) -> str | None:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = " ".join(value)
    return None if value is ABSENT else as_cell(value)


def _check_keys(table: Table, columns: Sequence[int]) -> None:
    """A record with a null text is empty, but one with no such key has its text elsewhere."""
    raws = [cells.raw for cells in table.columns if isinstance(cells, Values)]
    for row in range(len(table)) if raws else ():
        if all(_text(raws[c][row]) is None for c in columns):
            keys = [
                quoted(t)
                for t, raw in zip(table.titles, raws, strict=True)
                if raw[row] is not ABSENT
            ]
            raise InputError(
                f'{table.place(row)} has {listed(keys, 8)}, but no text under a key such as "text".'
            )


def _checked_ids(table: Table, column: int, kind: _Kind) -> Sequence[str]:
    rows: dict[str, int] = {}
    longest = limits.LABEL_LENGTH.value
    for row, cell in enumerate(table.columns[column]):
        name = unicodedata.normalize("NFC", cell)  # as the readers of judgments and runs do
        if not name:
            raise InputError(f"{table.place(row)}: this {kind.noun} has no id.")
        if len(name) > longest:
            raise limits.LABEL_LENGTH.refusal(table.place(row, column))
        if rows.setdefault(name, row) != row:
            raise InputError(
                f"{table.place(row)}: the {kind.noun} id {quoted(name)} is already used on "
                f"{table.where(rows[name])}."
            )
    return list(rows)
