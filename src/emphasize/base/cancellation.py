"""Stopping long work that nobody waits for. A thread can't be killed, so the work has to ask."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from threading import Event
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_cancelled: ContextVar[Event | None] = ContextVar("cancelled", default=None)


class Cancelled(BaseException):
    """As with KeyboardInterrupt, `except Exception` lets it pass."""


def run_cancellable(work: Callable[[], _Result], cancelled: Event | None) -> _Result:
    """Do `work`, which raises Cancelled at its first checkpoint after `cancelled` is set."""
    token = _cancelled.set(cancelled)
    try:
        checkpoint()
        return work()
    finally:
        _cancelled.reset(token)


def checkpoint() -> None:
    if (cancelled := _cancelled.get()) and cancelled.is_set():
        raise Cancelled


def with_checkpoints(items: Iterable[_Item]) -> Iterable[_Item]:
    """The items, with a checkpoint before each."""

    def checked() -> Iterator[_Item]:
        for item in items:
            checkpoint()
            yield item

    return checked() if _cancelled.get() else items


def cancellable(step: Callable[..., _Result]) -> Callable[..., _Result]:
    """`step` as a part of the current work, whichever thread calls it."""
    cancelled = _cancelled.get()
    return lambda *arguments: run_cancellable(lambda: step(*arguments), cancelled)
