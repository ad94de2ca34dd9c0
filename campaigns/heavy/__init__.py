"""Finds out that a request is heavy, so that the server can run it again in a worker process.

Code that does much work says so with `rules.values.effort.spend`, and needs to know nothing more. The request's Meter
counts those steps. Past LIGHT_STEPS it raises TooHeavy, which rolls back as any exception does, and which
`config.middleware.HandOverHeavyWork` answers. A request that has saved something is never given up.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import transaction
from django.http import HttpRequest

from rules.values import effort

METER = "leechbook.meter"  # its key in the WSGI environment; any other server gives none, and does all work in place
LIGHT_STEPS = 2_000  # about 50 ms
BODY_BYTES_A_STEP = 50


class Interruption(Exception):
    """Ends a request that has saved nothing. Code that catches any Exception must let this one pass."""


class TooHeavy(Interruption):
    """The request is to be run again in a worker process."""


class Stopped(Interruption):
    """Whoever asked for the work has stopped it."""


class Meter:
    """Counts one request's steps on a thread of the server."""

    in_worker = False

    def __init__(self) -> None:
        self.steps = 0
        self.has_saved = False

    @contextmanager
    def running(self) -> Iterator[None]:
        meter_token = _meter.set(self)
        listener_token = effort.listener.set(self._spend)
        try:
            yield
        finally:
            _meter.reset(meter_token)
            effort.listener.reset(listener_token)

    def check(self) -> None:
        """Called for every LIGHT_STEPS."""
        raise TooHeavy

    def progress(self, share: float) -> None:
        """Light work is over before anyone could look."""

    def note_saved(self) -> None:
        self.has_saved = True

    def _spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > LIGHT_STEPS and not self.has_saved:
            self.steps = 0
            self.check()


_meter: ContextVar[Meter | None] = ContextVar("meter", default=None)


def note_a_write(**signal: Any) -> None:
    """Once this transaction commits, the request runs to its end, since running it again would write twice.

    Saving a model and announcing a change both call it, and between them they cover every write that matters.
    """
    meter = _meter.get()
    if meter:
        transaction.on_commit(meter.note_saved)


def in_worker() -> bool:
    meter = _meter.get()
    return meter is not None and meter.in_worker


def progress(done: int, whole: int) -> None:
    meter = _meter.get()
    if meter:
        meter.progress(min(1, done / max(1, whole)))


def weigh_body(request: HttpRequest) -> None:
    """Before it is parsed, and once it is known to come from an account."""
    effort.spend(int(request.META.get("CONTENT_LENGTH") or 0) // BODY_BYTES_A_STEP)
