"""Nested values laid flat: records, lists of columns, and mappings whose keys are ids."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, islice
from typing import Any

from explorer import limits
from explorer.errors import InputError
from explorer.files.columns import role_of
from explorer.files.formats.id_lists import side_of
from explorer.files.formats.json_place import JsonPlace, Nested
from explorer.files.source import repeated_key
from explorer.files.table import Table, Wanted, column_key
from explorer.files.values import ABSENT, Values, as_cell
from explorer.text import quoted

_BATCH = 20_000
_WRAPPERS = ("queries", "qrels", "judgments", "judgements", "run", "results", "data")
_WRAPPERS_OF_PAIRS = (*_WRAPPERS, "relevantdocs")  # as in LlamaIndex's datasets
_WRAPPERS_OF_ROWS = (*_WRAPPERS, "documents", "docs", "corpus", "passages", "topics", "questions")
_LISTS = ("ratings", "judgments", "judgements", "hits", "results", "documents", "docs", "docids")

_Locate = Callable[[int], JsonPlace]


class _Repeating(dict[str, Any]):
    """A JSON object that gives some key twice. A plain dict would keep the last in silence."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def as_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    plain = dict(pairs)
    return plain if len(plain) == len(pairs) else _Repeating(pairs)


def members(mapping: Mapping[Any, Any]) -> list[tuple[Any, Any]]:
    """Every key with its value, those given twice too."""
    return mapping.pairs if isinstance(mapping, _Repeating) else list(mapping.items())


def read(given: Nested, wanted: Wanted) -> Table:
    rows = _Rows(given.place.name, wanted)
    rows.value(given.value, given.place)
    return replace(rows.table(), notices=given.notices)


def read_lines(name: str, values: Iterable[tuple[int, Any]], wanted: Wanted) -> Table:
    rows = _Rows(name, wanted)
    rows.records(values, partial(_numbered, name, "line"))
    return rows.table()


class _Rows:
    """Gathers rows into columns. A key that some rows lack is blank in them."""

    def __init__(self, name: str, wanted: Wanted) -> None:
        self.name, self.wanted = name, wanted
        self._columns: dict[str, list[Any]] = {}
        self._spelled: dict[str, str] = {}
        self._starts = [0]
        self._locators: list[_Locate] = []

    def table(self) -> Table:
        starts, locators = self._starts, self._locators

        def locate(row: int) -> str:
            group = bisect_right(starts, row) - 1
            return locators[group](row - starts[group]).where()

        for cells in self._columns.values():
            cells += [ABSENT] * (starts[-1] - len(cells))
        columns = tuple(map(Values, self._columns.values()))
        bare = all(title.startswith("column ") for title in self._columns)  # rows that are lists
        header = None if bare else tuple(self._columns)
        return Table(self.name, header, columns, range(starts[-1]), unit="record", locate=locate)

    def _add(self, columns: Mapping[Any, Sequence[Any]], locate: _Locate) -> None:
        start, count = self._starts[-1], len(next(iter(columns.values()), ()))
        if not count:
            return
        self.wanted.most.check(start + count, self.name)
        limits.COLUMNS.check(len(columns), self.name)
        for key, values in columns.items():
            cells = self._columns.setdefault(self._title(str(key), columns), [])
            if len(cells) > start:
                raise InputError(f"{locate(0)} gives the key {quoted(key)} twice.")
            limits.COLUMNS.check(len(self._columns), self.name)
            limits.CELLS.check((start + count) * len(self._columns), self.name)
            cells += [ABSENT] * (start - len(cells))
            cells += values
        self._starts.append(start + count)
        self._locators.append(locate)

    def _title(self, key: str, beside: Iterable[Any]) -> str:
        """A key goes under an earlier one whose place it takes, such as ``ID`` under ``id``."""
        if key not in self._spelled:
            kind, own = self._kind(key), set(map(str, beside))
            lacking = (title for title in self._columns if title not in own)
            self._spelled[key] = next((t for t in lacking if self._kind(t) == kind), key)
        return self._spelled[key]

    def _kind(self, key: str) -> str:
        return (self.wanted.pairs and role_of(key)) or column_key(key)

    def value(self, value: Any, place: JsonPlace) -> None:
        if not isinstance(value, Mapping):
            items = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
            return self.records(enumerate(items), lambda n: place.inner(n, f"record {n + 1}"))
        if any(map(_is_array, value.values())):
            value = {key: _unpacked(key, inner, place) for key, inner in value.items()}
        for position, (key, inner) in enumerate(value.items()):
            if self._wraps(key, inner, value):
                _check_keys(value, place)
                return self.value(inner, place.inner(position))
        if self._holds_columns(value):
            _check_keys(value, place)  # a record has a cell in each list, and so no one line
            return self._add(value, lambda row: _numbered(self.name, "record", row + 1))
        if self._is_record(value):
            return self.records([(1, value)], lambda _: place.called("record 1"))
        if self.wanted.pairs or (self.wanted.by_query and any(map(_is_nested, value.values()))):
            for position, (query, found) in enumerate(members(value)):
                self._one_query({"query": query}, found, place.inner(position))
            return None
        _check_keys(value, place)
        field = "text" if self.wanted.texts else "value"
        records = (
            {"id": key, **(inner if isinstance(inner, Mapping) else {field: inner})}
            for key, inner in value.items()
        )
        return self.records(enumerate(records), lambda n: place.inner(n, f"record {n + 1}"))

    def _wraps(self, key: Any, inner: Any, whole: Mapping[Any, Any]) -> bool:
        """Whether ``{"data": ...}`` holds the rows, as opposed to being an id."""
        wrappers = _WRAPPERS_OF_PAIRS if self.wanted.by_query else _WRAPPERS_OF_ROWS
        if column_key(str(key)) not in wrappers or not inner:
            return False
        if isinstance(inner, Mapping):
            nested = all(map(_is_nested, inner.values()))
            return nested if self.wanted.by_query else not self._is_record(inner)
        if not isinstance(inner, list):
            return False
        if self.wanted.by_query:
            return self._is_record(inner[0])
        return len(whole) == 1 or isinstance(inner[0], Mapping)

    def _holds_columns(self, value: Mapping[Any, Any]) -> bool:
        if not all(isinstance(column, list | tuple) for column in value.values()):
            return False
        known = [key for key in map(str, value) if self.wanted.knows(key) or side_of(key)]
        queries = not self.wanted.pairs or "query" in map(role_of, known)
        return queries and len(known) > 1 and len(set(map(len, value.values()))) == 1

    def _is_record(self, value: Any) -> bool:
        """Whether the keys are the names of fields, as opposed to ids."""
        if not isinstance(value, Mapping):
            return False
        if not self.wanted.by_query:
            return any(self.wanted.knows(str(key)) for key in value)
        return bool(self._queries(value)) or {"grade", "rank"} <= set(map(side_of, map(str, value)))

    def _queries(self, record: Mapping[Any, Any]) -> list[Any]:
        """The keys that may name a record's query."""
        chosen = column_key(self.wanted.chosen.get("query", ""))
        return [
            key
            for key, inner in record.items()
            if not _is_nested(inner)
            and (role_of(str(key)) == "query" or column_key(str(key)) == chosen)
        ]

    def records(self, records: Iterable[tuple[int, Any]], locate: _Locate) -> None:
        """Records with the same keys are read together. Each may hold one row, or a whole query."""
        checked = (
            (number, value if type(value) is dict else self._record(value, locate(number)))
            for number, value in records
        )
        for _, group in groupby(checked, lambda entry: entry[1].keys()):
            while batch := dict(islice(group, _BATCH)):
                self._alike(list(batch.values()), partial(_among, locate, list(batch)))

    def _record(self, value: Any, place: JsonPlace) -> Mapping[Any, Any]:
        if hasattr(value, "_asdict"):  # the named tuples of ir_measures and ir_datasets
            value = value._asdict()
        elif isinstance(value, str) and self.wanted.texts:
            value = {"text": value}
        elif isinstance(value, list) and self.wanted.holds in ("probabilities", "intents"):
            value = {f"column {c}": cell for c, cell in enumerate(value, 1)}
        if not isinstance(value, Mapping):
            raise InputError(f"{place} should be an object with named fields, not {quoted(value)}.")
        if not self.wanted.by_query or self._is_record(value):
            _check_keys(value, place)
        return value

    def _alike(self, records: Sequence[Mapping[Any, Any]], locate: _Locate) -> None:
        first = records[0]
        keyed = not self._is_record(first) and all(map(_is_nested, first.values()))
        if self.wanted.by_query and keyed:
            for row, record in enumerate(records):
                self.value(record, locate(row))
        elif self.wanted.by_query and (inner := self._inner(first)) is not None:
            queries = self._queries(first)
            for row, record in enumerate(records):
                place = locate(row).inner(list(record).index(inner))
                self._one_query({key: record[key] for key in queries}, record[inner], place)
        else:
            self._add({key: [record[key] for record in records] for key in first}, locate)

    def _inner(self, record: Mapping[Any, Any]) -> Any:
        """The key under which a record lists its query's documents, if it does.

        Lists of wanted and retrieved ids stay in their cells, for `id_lists`.
        """
        nested = {column_key(str(k)): k for k, value in record.items() if _is_nested(value)}
        chosen = set(map(column_key, self.wanted.chosen.values())) & nested.keys()
        if chosen or any(side_of(str(key)) for key in record) or not self._queries(record):
            return None
        known = [nested[name] for name in _LISTS if name in nested]
        lone = len(nested) == 1 and not any(
            role_of(str(key)) == "document" for key in record.keys() - nested.values()
        )
        return next(iter(known or (nested.values() if lone else ())), None)

    def _one_query(self, query: Mapping[Any, Any], found: Any, place: JsonPlace) -> None:
        """``found`` maps documents to numbers, or lists documents, pairs or records."""
        place = place.called(f"query {quoted(next(iter(query.values())))}")
        ranked = self.wanted.holds == "results"
        found = {} if found is None else found
        if not _is_nested(found) or (ranked and isinstance(found, set | frozenset)):
            number = "scores" if ranked else "grades"
            raise InputError(f"{place}: {quoted(found)} is not a mapping of documents to {number}.")
        items: list[Any] = members(found) if isinstance(found, Mapping) else list(found)
        columns: dict[Any, Sequence[Any]] = {"document": items}
        if all(isinstance(item, list | tuple) and len(item) == 2 for item in items):
            columns = {"document": [i[0] for i in items], "value": [i[1] for i in items]}
        elif all(isinstance(item, Mapping) for item in items):
            for position, item in enumerate(items):
                _check_keys(item, place.inner(position))
            keys = dict.fromkeys(key for item in items for key in item)
            limits.COLUMNS.check(len(keys), self.name)
            limits.CELLS.check(len(keys) * len(items), self.name)
            columns = {key: [item.get(key) for item in items] for key in keys}
        if len(columns) == 1:
            count = len(items)
            columns |= {"rank": range(1, count + 1)} if ranked else {"value": [1] * count}
        # The place outlives the values, so it keeps the ids in one string and not in many.
        named = next((key for key in columns if role_of(str(key)) == "document"), None)
        ids = "\0".join(cell or "" for cell in map(as_cell, columns.get(named, ())))

        def locate(row: int) -> JsonPlace:
            return place.inner(row, *(f"document {quoted(i)}" for i in ids.split("\0")[row:][:1]))

        self._add(columns | {key: [id_] * len(items) for key, id_ in query.items()}, locate)


def _numbered(name: str, unit: str, number: int) -> JsonPlace:
    return JsonPlace(name, words=(f"{unit} {number}",))


def _among(locate: _Locate, numbers: Sequence[int], row: int) -> JsonPlace:
    return locate(numbers[row])


def _is_nested(value: Any) -> bool:
    return isinstance(value, Mapping | list | tuple | set | frozenset)


def _is_array(value: Any) -> bool:
    return hasattr(value, "tolist") and getattr(value, "ndim", 0) > 0


def _unpacked(key: Any, value: Any, place: JsonPlace) -> Any:
    """An array as a list, and a Series as a dict by its index."""
    if not _is_array(value):
        return value
    if not hasattr(value, "iloc"):
        return value.tolist()
    if value.index.dtype.kind in "iuf":
        raise InputError(
            f"{place}: {quoted(key)} has a Series with numbers for its index, so the document ids "
            "could be the index or the values. Give its to_dict() or its to_list()."
        )
    return as_object(list(value.items()))


def _check_keys(value: Mapping[Any, Any], place: JsonPlace) -> None:
    if isinstance(value, _Repeating):
        raise repeated_key(place, value.pairs)
