"""Reading the journal a few entries at a time. Nothing here loads a whole history."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import orjson

from campaigns.rows import row_id
from patients.engine import documents, sql
from patients.engine.entries import ENTRIES, RECORDS
from patients.journal import words
from patients.journal.sentences import is_grave, is_minor, sentence
from rules import events as e
from rules.settings import Settings
from rules.time import calendar

_PARTS_AT_ONCE = 20
_COLUMNS = "number, label, began, ended, continues, halt, remaining, summary, event_count"


class Stored(NamedTuple):
    number: int
    label: str
    began: int
    ended: int
    continues: bool
    halt: str
    remaining: int
    summary: str
    event_count: int
    events: str


class Line(NamedTuple):
    time: int
    text: str
    dice: str
    grave: bool
    minor: bool


def entries(campaign_id: int, last: int, most: int) -> list[Stored]:
    """Up to `most`, from the one numbered `last` backwards, each with its first events."""
    query = f"SELECT {_COLUMNS}, preview FROM {ENTRIES} WHERE id > %s AND id <= %s ORDER BY id DESC"
    first = row_id(campaign_id, max(0, last - most))
    return [Stored(*row) for row in sql.rows(query, first, row_id(campaign_id, last))]


def parts(campaign_id: int, last: Stored) -> list[Stored]:
    """All the parts of a long advance in order, up to `last`. Any other command has one."""
    found = [last]
    while found[-1].continues and (earlier := entries(campaign_id, found[-1].number - 1, _PARTS_AT_ONCE)):
        first = next((place for place, entry in enumerate(earlier) if not entry.continues), len(earlier))
        found += earlier[: first + 1]
    return found[::-1]


def entries_about(campaign_id: int, character: int, last: int, most: int) -> list[Stored]:
    """The same for one character, each with all of that character's events."""
    query = f"SELECT {_COLUMNS}, events FROM {RECORDS} JOIN {ENTRIES} ON {ENTRIES}.id = entry_id"
    query += " WHERE character = %s AND entry_id <= %s ORDER BY entry_id DESC LIMIT %s"
    return [Stored(*row) for row in sql.rows(query, row_id(campaign_id, character), row_id(campaign_id, last), most)]


def all_events(campaign_id: int, number: int, character: int | None = None) -> list[list[object]]:
    """One entry's events in order, still as JSON values, for `lines_of` to read a page of."""
    query, values = f"SELECT events FROM {RECORDS} WHERE entry_id = %s", [row_id(campaign_id, number)]
    if character is not None:
        query, values = f"{query} AND character = %s", [*values, row_id(campaign_id, character)]
    found = {event[0]: event for (stored,) in sql.rows(query, *values) for event in orjson.loads(stored)}
    return [found[place] for place in sorted(found)]


@lru_cache(maxsize=512)
def previewed(stored: str) -> tuple[Line, ...]:
    return lines_of(orjson.loads(stored))


def lines_of(values: Iterable[list[object]]) -> tuple[Line, ...]:
    return tuple(_line(event) for _, event in documents.placed(values))


def by_day(settings: Settings, stored: list[Stored]) -> list[tuple[str, list[Stored]]]:
    return [(day, list(same)) for day, same in groupby(stored, lambda entry: calendar.date(settings, entry.ended))]


def _line(event: e.Event) -> Line:
    dice = "; ".join(words.faces(roll) for roll in event.rolls() if roll.number >= 0)
    return Line(event.time, sentence(event), dice, is_grave(event), is_minor(event))
