"""Between numpy, Arrow and text, by buffers: pyarrow's own conversions import pandas, which takes
longer than scoring most runs."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
from numpy.typing import DTypeLike, NDArray

Texts = Any  # a pyarrow array of large_string, with no nulls
Job = TypeVar("Job")
Result = TypeVar("Result")

_WORKERS = min(os.cpu_count() or 1, 4)


def in_parallel(work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    """Like ``map``, on a few threads, and never more than a few jobs ahead."""
    rest = iter(jobs)
    first = list(islice(rest, 2))
    if len(first) < 2:
        yield from map(work, first)
        return
    with ThreadPoolExecutor(_WORKERS) as pool:
        waiting: deque[Future[Result]] = deque()
        for job in chain(first, rest):
            waiting.append(pool.submit(work, job))
            if len(waiting) > _WORKERS:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def to_numpy(array: Any, dtype: DTypeLike) -> NDArray[Any]:
    """The values of an Arrow array of numbers, not copied. Those under a null are arbitrary."""
    if not len(array):
        return np.empty(0, dtype)
    return np.frombuffer(array.buffers()[1], dtype)[array.offset : array.offset + len(array)]


def to_flags(array: Any) -> NDArray[np.bool_]:
    return to_numpy(array.cast(pa.uint8()), np.bool_)


def to_arrow(numbers: NDArray[Any]) -> Any:
    buffer = pa.py_buffer(np.ascontiguousarray(numbers))
    return pa.Array.from_buffers(pa.from_numpy_dtype(numbers.dtype), len(numbers), [None, buffer])


def from_parts(offsets: NDArray[np.int64], data: bytes | bytearray) -> Texts:
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(data)]
    return pa.Array.from_buffers(pa.large_string(), len(offsets) - 1, buffers)


def parts(texts: Texts) -> tuple[NDArray[np.int64], NDArray[np.uint8]]:
    """The bytes of all the texts, and the offsets in them at which each starts and ends."""
    _, offsets, data = texts.buffers()
    edges = np.frombuffer(offsets, np.int64)[texts.offset : texts.offset + len(texts) + 1]
    return edges - edges[0], np.frombuffer(data or b"", np.uint8)[edges[0] : edges[-1]]


def to_texts(strings: Sequence[str]) -> Texts:
    joined = "".join(strings)
    if joined.isascii():
        lengths = map(len, strings)
    else:
        lengths = map(len, (string.encode(errors="backslashreplace") for string in strings))
    offsets = np.append(0, np.cumsum(np.fromiter(lengths, np.int64, len(strings))))
    return from_parts(offsets, joined.encode(errors="backslashreplace"))


def pick(texts: Texts, rows: NDArray[Any]) -> Texts:
    return texts.take(to_arrow(rows))
