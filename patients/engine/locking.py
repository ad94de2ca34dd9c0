"""Keeps the lock short in a worker: a command is worked out with no lock, and written if nothing changed meanwhile."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.db import connection, transaction

from campaigns import heavy
from campaigns.models import Campaign
from patients.engine import sql

P = ParamSpec("P")
T = TypeVar("T")

TRIES = 3  # after so many commands have got in first, it keeps the lock


class _NotReady(Exception):
    """Rolls the transaction back, so that `work` can be done outside it."""

    def __init__(self, campaign_id: int, question: object, work: Callable[[Campaign], Any]) -> None:
        self.campaign_id, self.question, self.work = campaign_id, question, work


@dataclass(slots=True)
class _Ahead:
    """What was worked out, for which question at which revision."""

    tries: int = 0
    key: tuple[int, object] | None = None
    result: Any = None
    error: Exception | None = None

    def work_out(self, wanted: _NotReady) -> None:
        self.tries += 1
        self.key = self.result = self.error = None
        campaign = Campaign.objects.filter(pk=wanted.campaign_id).first()
        if campaign:
            self.key = campaign.revision, wanted.question
            try:
                self.result = wanted.work(campaign)
            except heavy.Interruption:
                raise
            except Exception as error:  # it may come of rows that changed as they were read, so it waits for the check
                self.error = error


_ahead: ContextVar[_Ahead | None] = ContextVar("ahead", default=None)


def atomic(function: Callable[P, T]) -> Callable[P, T]:
    """Like Django's, for a function that runs a command. It may be rolled back and called again."""
    in_a_transaction = transaction.atomic(function)

    @wraps(function)
    def until_ready(*arguments: P.args, **named: P.kwargs) -> T:
        if connection.in_atomic_block or not heavy.in_worker():
            return in_a_transaction(*arguments, **named)
        ahead = _Ahead()
        token = _ahead.set(ahead)
        try:
            while True:
                try:
                    return in_a_transaction(*arguments, **named)
                except _NotReady as wanted:
                    ahead.work_out(wanted)
        finally:
            _ahead.reset(token)

    return until_ready


@contextmanager
def one_moment() -> Iterator[None]:
    """Whatever is read meanwhile is as it was at the first query, and no writer waits."""
    if connection.in_atomic_block:
        yield
        return
    # Django would begin it with SQLite's write lock.
    if connection.vendor == "sqlite":
        sql.execute("BEGIN DEFERRED")
    else:
        sql.execute("BEGIN ISOLATION LEVEL REPEATABLE READ")
    try:
        yield
    finally:
        sql.execute("ROLLBACK")


def worked_out(locked: Campaign, question: object, work: Callable[[Campaign], T]) -> T:
    """What `work` makes of the campaign as it is. It must write nothing, and depend only on that and `question`."""
    ahead = _ahead.get()
    if ahead:
        if ahead.key == (locked.revision, question):
            ahead.key = None
            if ahead.error:
                raise ahead.error
            return ahead.result
        if ahead.tries < TRIES:
            raise _NotReady(locked.pk, question, work)
    return work(locked)
