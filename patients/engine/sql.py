"""Plain SQL on the models' tables. The ORM spends longer building a query than the database does running it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

from django.db import connection
from django.db.models import Model

ROW_BYTES = 60  # for its numbers and its indexes

Writes = list[tuple[str, Sequence[Sequence[Any]]]]  # each a statement, and the rows to run it for

_held: ContextVar[Writes | None] = ContextVar("held", default=None)


def table(model: type[Model]) -> str:
    return model._meta.db_table


def rows(query: str, *values: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return cursor.fetchall()


def has_any(model: type[Model], campaign_id: int) -> bool:
    """Whether a campaign has any such rows. It is for what every click asks about, and seldom finds."""
    return bool(rows(f"SELECT 1 FROM {table(model)} WHERE campaign_id = %s LIMIT 1", campaign_id))


def execute(query: str, *values: Any) -> int:
    """Gives the number of rows that it changed."""
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return cursor.rowcount


def insert(
    model: type[Model], columns: tuple[str, ...], values: Sequence[Sequence[Any]], replace: bool = False
) -> None:
    """With `replace`, a row takes the place of one that has its id."""
    _many(_insert_query(model, columns, replace), values)


def update(
    model: type[Model], columns: tuple[str, ...], keys: tuple[str, ...], values: Sequence[Sequence[Any]]
) -> None:
    """Each row of values is for the columns, and then the keys."""
    _many(f"UPDATE {table(model)} SET {' = %s, '.join(columns)} = %s WHERE {' = %s AND '.join(keys)} = %s", values)


def delete(model: type[Model], column: str, values: Iterable[int]) -> None:
    _many(f"DELETE FROM {table(model)} WHERE {column} = %s", [(value,) for value in values])


@contextmanager
def held_back() -> Iterator[Writes]:
    """Meanwhile, `insert`, `update` and `delete` only add to the list that this gives, for `write` to do later."""
    writes: Writes = []
    token = _held.set(writes)
    try:
        yield writes
    finally:
        _held.reset(token)


def size_of(writes: Writes) -> int:
    """About how many bytes they add."""
    size = 0
    for query, rows_written in writes:
        if query.startswith("INSERT"):
            size += sum(ROW_BYTES + text_bytes(row) for row in rows_written)
    return size


def text_bytes(row: Sequence[Any]) -> int:
    return sum(len(value) for value in row if isinstance(value, str | bytes))


def write(writes: Writes) -> None:
    for query, values in writes:
        _many(query, values)


def _many(query: str, values: Sequence[Sequence[Any]]) -> None:
    writes = _held.get()
    if writes is not None:
        writes.append((query, values))
    elif len(values) == 1:
        execute(query, *values[0])
    elif values:
        with connection.cursor() as cursor:
            cursor.executemany(query, values)


@cache
def _insert_query(model: type[Model], columns: tuple[str, ...], replace: bool) -> str:
    query = f"INSERT INTO {table(model)} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(columns))})"
    updates = ", ".join(f"{column} = excluded.{column}" for column in columns if column not in ("id", "campaign_id"))
    if replace:
        return f"{query} ON CONFLICT (id) DO UPDATE SET {updates}"
    return query
