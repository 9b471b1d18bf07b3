"""The quick way through a block of clean lines, with pyarrow.

It declines whatever is not plainly in order, and raises nothing. The careful readers then take
over, so results and messages do not depend on which way a block went.
"""

import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.json
from numpy.typing import NDArray

from explorer.files.arrays import parts, to_numpy
from explorer.files.pairs import Pairs
from explorer.files.source import Block

BLOCK_BYTES = 2 << 20
_NUMBER_ROLES = ("grade", "score", "distance", "rank", "value")
_GUARDED = re.compile(rb"(?:^|[\n\t;,| \"])'")  # a cell that an export kept from being a formula
_SPACE, _LINE_FEED = 32, 10
_WIDE_SPACES = re.compile("[\x85\xa0\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000\ufeff\ufffd]")
_TYPES = {
    "query": pa.dictionary(pa.int32(), pa.string()),
    "document": pa.large_string(),
    "subtopic": pa.dictionary(pa.int32(), pa.string()),
    **dict.fromkeys(_NUMBER_ROLES, pa.float64()),
}


def parse_block(
    block: Block, layout: Sequence[str], separator: str, *, table: bool = False
) -> Pairs | None:
    """``layout`` gives each column's role. A space as ``separator`` means any spaces or tabs.

    In a ``table``, cells may be quoted, and a line that starts with ``#`` may be data.
    """
    data, lines = block.data, None
    if not data.isascii() and not _tidy_unicode(data.decode()):
        return None
    if table and b"'" in data and _GUARDED.search(data):
        return None
    if separator == " ":
        data = data.replace(b"\t", b" ")
    remarks = b"#" in data and (data.startswith(b"#") or b"\n#" in data)
    quotes = b'"' in data
    if (remarks and table) or (quotes and not (table and _simply_quoted(data, separator))):
        return None
    gaps = _count_gaps(data, separator)
    if (gaps is None or remarks) and not table:
        data, kept = _without_idle_lines(_squeezed(data) if separator == " " else data)
        gaps, lines = _count_gaps(data, separator), (block.first_line + kept).astype(np.int32)
    found = None if gaps is None else _table(data, layout, separator, quotes)
    if found is None or (separator == " " and gaps != len(found) * len(layout)):
        return None
    if quotes and len(found) != data.count(b"\n"):
        return None
    columns = {role: found[role].chunk(0) for role in found.column_names}
    first = block.first_line
    return _pairs(columns, range(first, first + len(found)) if lines is None else lines)


def parse_json_block(block: Block, keys: Mapping[str, str]) -> Pairs | None:
    """JSON Lines with a row on each line. ``keys`` gives each role's key."""
    try:
        first = json.loads(block.data[: block.data.index(b"\n")])
        ids = {str: pa.large_string(), int: pa.int64()}
        types = {
            key: pa.float64() if role in _NUMBER_ROLES else ids[type(first[key])]
            for role, key in keys.items()
        }
        found = pyarrow.json.read_json(
            pa.BufferReader(block.data),
            pyarrow.json.ReadOptions(use_threads=False, block_size=len(block.data) + 1),
            pyarrow.json.ParseOptions(pa.schema(types), unexpected_field_behavior="ignore"),
        ).combine_chunks()
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    if len(found) != block.data.count(b"\n") or any(c.null_count for c in found.columns):
        return None
    columns = {role: found[key].chunk(0) for role, key in keys.items()}
    for role in columns.keys() - set(_NUMBER_ROLES):
        texts = columns[role].cast(pa.large_string())
        edges, data = parts(texts)
        if (
            not np.diff(edges).all()
            or min(data[edges[:-1]].min(), data[edges[1:] - 1].min()) <= _SPACE
        ):
            return None
        if data.max() > 127 and not _tidy_unicode(data.tobytes().decode(errors="replace")):
            return None
        columns[role] = texts if role == "document" else texts.dictionary_encode()
    return _pairs(columns, range(block.first_line, block.first_line + len(found)))


def _pairs(columns: Mapping[str, Any], lines: Any) -> Pairs | None:
    numbers = {r: to_numpy(columns[r], np.float64) for r in _NUMBER_ROLES if r in columns}
    if not all(np.isfinite(column).all() for column in numbers.values()):
        return None
    return Pairs(
        columns["query"].dictionary.to_pylist(),
        to_numpy(columns["query"].indices, np.int32),
        columns["document"],
        numbers,
        lambda row: f"line {lines[row]}",
        _shared_strings(columns["subtopic"]) if "subtopic" in columns else (),
    )


def _tidy_unicode(text: str) -> bool:
    return not _WIDE_SPACES.search(text) and unicodedata.is_normalized("NFC", text)


def _count_gaps(data: bytes, separator: str) -> int | None:
    """Spaces, separators and line ends; None if two touch, as at an empty or padded field."""
    codes = np.frombuffer(data, np.uint8)
    gaps = codes <= _SPACE
    if ord(separator) > _SPACE:
        gaps |= codes == ord(separator)
    if not data or gaps[0] or (gaps[1:] & gaps[:-1]).any():
        return None
    return int(np.count_nonzero(gaps))


def _squeezed(data: bytes) -> bytes:
    """One space between words, and none at either end of a line."""
    codes = np.frombuffer(data, np.uint8)
    after_gap = np.append(True, (codes[:-1] == _SPACE) | (codes[:-1] == _LINE_FEED))
    return bytes(codes[~(after_gap & (codes == _SPACE))].data).replace(b" \n", b"\n")


def _without_idle_lines(data: bytes) -> tuple[bytes, NDArray[np.intp]]:
    """The lines that are neither empty nor comments, and which they are."""
    codes = np.frombuffer(data, np.uint8)
    ends = np.flatnonzero(codes == _LINE_FEED)
    lengths = np.diff(ends, prepend=-1)
    kept = (lengths > 1) & (codes[ends - lengths + 1] != ord("#"))
    return data if kept.all() else codes[np.repeat(kept, lengths)].tobytes(), np.flatnonzero(kept)


def _simply_quoted(data: bytes, separator: str) -> bool:
    """Whether quotation marks only enclose whole cells, none of them empty or padded."""
    codes = np.frombuffer(data, np.uint8)
    marks = np.flatnonzero(codes == ord('"'))
    opens, closes = marks[::2], marks[1::2]
    if len(opens) != len(closes) or separator == " " or (closes - opens == 1).any():
        return False
    outside, inside = (
        codes[np.append(opens - 1, closes + 1)],
        codes[np.append(opens + 1, closes - 1)],
    )
    return bool(np.isin(outside, [_LINE_FEED, ord(separator)]).all() and (inside > _SPACE).all())


def _shared_strings(coded: Any) -> list[str]:
    values = coded.dictionary.to_pylist()
    return [values[code] for code in to_numpy(coded.indices, np.int32).tolist()]


def _table(data: bytes, layout: Sequence[str], separator: str, quotes: bool) -> pa.Table | None:
    names = [role if role in _TYPES else str(column) for column, role in enumerate(layout)]
    types = {name: _TYPES[name] for name in names if name in _TYPES}
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(
                use_threads=False, block_size=len(data) + 1, column_names=names
            ),
            pyarrow.csv.ParseOptions(
                delimiter=separator, quote_char=quotes and '"', ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(
                check_utf8=False, column_types=types, null_values=[], include_columns=list(types)
            ),
        )
    except pa.ArrowInvalid:
        return None
    return table.combine_chunks()
