"""Long work that can be called off. A thread cannot be stopped, so long loops ask."""

from collections.abc import Callable
from contextvars import ContextVar
from threading import Event
from typing import TypeVar

T = TypeVar("T")
_called_off: ContextVar[Event | None] = ContextVar("called_off", default=None)


class CalledOff(Exception):
    """Nobody waits for the result any more."""


def checkpoint() -> None:
    """Call once a pass in any loop that may run long."""
    if (signal := _called_off.get()) is not None and signal.is_set():
        raise CalledOff


def until(signal: Event, compute: Callable[[], T]) -> T:
    """``compute()``, which ends at its next checkpoint once ``signal`` is set."""
    before = _called_off.set(signal)
    try:
        checkpoint()
        return compute()
    finally:
        _called_off.reset(before)
