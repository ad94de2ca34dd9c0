"""Finds out that a request is heavy, so that the server can run it again in a worker process.

Code that does much work says so with `rules.values.effort.spend`, and needs to know nothing more.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import connection, transaction
from django.http import HttpRequest

from rules.values import effort

METER = "leechbook.meter"  # its key in the WSGI environment; any other server gives none, and does all work in place
LIGHT_STEPS = 2_000  # about 50 ms
BODY_BYTES_A_STEP = 50


class TooHeavy(BaseException):
    """Like Stopped, it is no Exception, so that nothing between the work and the middleware catches it."""


class Stopped(BaseException):
    """Whoever asked for the work has stopped it."""


class Meter:
    """Counts one request's steps on a thread of the server. A request that has saved something runs to its end."""

    in_worker = False

    def __init__(self) -> None:
        self.steps = 0
        self._has_saved = False

    @contextmanager
    def running(self) -> Iterator[None]:
        tokens = _meter.set(self), effort.listener.set(self._spend)
        try:
            with connection.execute_wrapper(self._watch):
                yield
        finally:
            _meter.reset(tokens[0])
            effort.listener.reset(tokens[1])

    def check(self) -> None:
        """Called for every LIGHT_STEPS."""
        raise TooHeavy

    def progress(self, share: float) -> None:
        """Light work is over before anyone could look."""

    def _spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > LIGHT_STEPS and not self._has_saved:
            self.steps = 0
            self.check()

    def _watch(self, execute: Callable[..., Any], query: str, *rest: Any) -> Any:
        if query.startswith(("INSERT", "UPDATE", "DELETE")):
            transaction.on_commit(self._saved)
        return execute(query, *rest)

    def _saved(self) -> None:
        self._has_saved = True


_meter: ContextVar[Meter | None] = ContextVar("meter", default=None)


def in_worker() -> bool:
    return bool((meter := _meter.get()) and meter.in_worker)


def progress(done: int, whole: int) -> None:
    if meter := _meter.get():
        meter.progress(min(1, done / max(1, whole)))


def weigh_body(request: HttpRequest) -> None:
    """Before it is parsed, and once it is known to come from an account."""
    effort.spend(int(request.META.get("CONTENT_LENGTH") or 0) // BODY_BYTES_A_STEP)
