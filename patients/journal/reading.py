"""Reading the journal a few entries at a time. Nothing here loads a whole history."""

from collections.abc import Iterable
from itertools import groupby, islice
from operator import itemgetter
from typing import Any, NamedTuple

import msgspec

from campaigns.rows import row_id
from patients.engine import documents, records, sql
from patients.models import Entry
from patients.wording import words
from patients.wording.sentences import is_grave, is_minor, sentence
from rules import events as e
from rules.settings import Settings
from rules.time import calendar

_PARTS_AT_ONCE = 20
_COLUMNS = ("number", "label", "began", "ended", "continues", "halt", "remaining", "summary", "event_count")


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
    query = f"SELECT {', '.join(_COLUMNS)}, preview FROM {sql.table(Entry)} WHERE id > %s AND id <= %s ORDER BY id DESC"
    found = sql.rows(query, row_id(campaign_id, max(0, last - most)), row_id(campaign_id, last))
    return [Stored(*row) for row in found]


def parts(campaign_id: int, last: Stored) -> list[Stored]:
    """All the parts of a long advance in order, up to `last`. Any other command has one."""
    found = [last]
    while found[-1].continues and (earlier := entries(campaign_id, found[-1].number - 1, _PARTS_AT_ONCE)):
        first = next((place for place, entry in enumerate(earlier) if not entry.continues), len(earlier))
        found += earlier[: first + 1]
    return found[::-1]


def numbered(campaign_id: int, numbers: Iterable[int]) -> list[Stored]:
    found = Entry.objects.filter(id__in=[row_id(campaign_id, number) for number in numbers])
    return [Stored(*row) for row in found.order_by("-id").values_list(*_COLUMNS, "preview")]


def highlights(campaign_id: int, entry: Stored) -> list[list[Any]]:
    """An entry's first events, and all that are the campaign's own, such as a note that ended a long advance."""
    events = msgspec.json.decode(entry.events)
    if entry.event_count > len(events):
        events += all_events(campaign_id, entry.number, 0)
    return sorted({event[0]: event for event in events}.values(), key=itemgetter(0))


def entries_about(campaign_id: int, character: int, last: int, most: int) -> list[Stored]:
    """The same for one character, each with all of that character's events."""
    events = dict(islice(records.about(campaign_id, [character], last), most))
    found = Entry.objects.filter(id__in=[row_id(campaign_id, number) for number in events]).order_by("-id")
    return [Stored._make((*row, events[row[0]])) for row in found.values_list(*_COLUMNS)]


def all_events(campaign_id: int, number: int, character: int | None = None) -> list[list[object]]:
    """One entry's events in order, still as JSON values, for `lines_of` to read a page of."""
    stored = records.between(campaign_id, number, number, character)
    found = {event[0]: event for _, text in stored for event in msgspec.json.decode(text)}
    return [found[place] for place in sorted(found)]


def previewed(stored: str, most: int | None = None) -> tuple[Line, ...]:
    return lines_of(msgspec.json.decode(stored)[:most])


def rolled_by(stored: str, names: set[str]) -> tuple[Line, ...]:
    """The lines with a check or a pool of one of these characters."""
    events = (event for _, event in documents.placed(msgspec.json.decode(stored)))
    return tuple(
        _line(event)
        for event in events
        if any(roll.kind != "amount" and words.roller(roll.key)[0] in names for roll in event.rolls())
    )


def lines_of(values: Iterable[list[object]]) -> tuple[Line, ...]:
    return tuple(_line(event) for _, event in documents.placed(values))


def by_day(settings: Settings, stored: list[Stored]) -> list[tuple[str, list[Stored]]]:
    return [(day, list(same)) for day, same in groupby(stored, lambda entry: calendar.date(settings, entry.ended))]


def _line(event: e.Event) -> Line:
    dice = "; ".join(words.faces(roll) for roll in event.rolls() if roll.number >= 0)
    return Line(event.time, sentence(event), dice, is_grave(event), is_minor(event))
