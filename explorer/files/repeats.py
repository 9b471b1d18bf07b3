"""Rows that pair the same query and document. Fingerprints find the suspects cheaply, and only
those are compared as text."""

import numpy as np
from numpy.typing import NDArray

from explorer.files.arrays import Texts, in_parallel, parts, pick, to_numpy
from explorer.files.pairs import Pairs

_STRIDE = 1 << 16
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], dtype=np.uint64)
_LONG_TEXT = 256


def repeated_rows(rows: Pairs) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The rows that repeat an earlier one, in order, and for each the first of its kind."""

    def prints_from(start: int) -> NDArray[np.uint64]:
        return _fingerprints(rows.documents.slice(start, _STRIDE), rows.query[start:][:_STRIDE])

    starts = range(0, len(rows), _STRIDE)
    prints = np.empty(len(rows), np.uint64)
    for start, some in zip(starts, in_parallel(prints_from, starts), strict=True):
        prints[start : start + _STRIDE] = some
    prints.sort()
    twice = prints[1:][prints[1:] == prints[:-1]]
    del prints
    if not len(twice):
        return np.empty(0, np.int64), np.empty(0, np.int64)

    def suspects_from(start: int) -> NDArray[np.int64]:
        some = prints_from(start)
        return start + np.flatnonzero(twice[np.searchsorted(twice, some) % len(twice)] == some)

    suspects = np.concatenate(list(in_parallel(suspects_from, starts)))
    document = to_numpy(pick(rows.documents, suspects).dictionary_encode().indices, np.int32)
    key = (rows.query[suspects].astype(np.int64) << 32) + document
    _, earliest, kind = np.unique(key, return_index=True, return_inverse=True)
    first = suspects[earliest[kind]]
    return suspects[first != suspects], first[first != suspects]


def _fingerprints(texts: Texts, groups: NDArray[np.int32]) -> NDArray[np.uint64]:
    """A number for each text in its group. Equal pairs get equal numbers; others seldom do."""
    offsets, data = parts(texts)
    padded = np.append(data, np.zeros(8, np.uint8))
    words = np.ndarray(len(data) + 1, "<u8", padded, strides=(1,))
    lengths = np.diff(offsets)
    shortest = lengths.min()
    prints = (groups.astype(np.uint64) + np.uint64(1)) * _MIXER
    for done in range(0, min(lengths.max(), _LONG_TEXT), 8):
        rows = slice(None) if shortest > done else np.flatnonzero(lengths > done)
        mixed = words[done:][offsets[:-1][rows]]
        if shortest < done + 8:
            mixed &= _FIRST_BYTES.take(lengths[rows] - done, mode="clip")
        mixed ^= prints[rows]
        mixed *= _MIXER
        mixed ^= mixed >> np.uint64(29)
        prints[rows] = mixed
    for row in np.flatnonzero(lengths > _LONG_TEXT):
        prints[row] ^= np.uint64(abs(hash(texts[row].as_py())))
    return prints
