"""Reading the journal a few entries at a time. Nothing here loads a whole history."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, NamedTuple

import msgspec

from campaigns.rows import row_id
from patients.engine import documents, records
from patients.models import Entry
from patients.wording import words
from patients.wording.sentences import is_grave, is_minor, sentence
from rules import events as e

_PARTS_AT_ONCE = 20
_COLUMNS = ("number", "label", "began", "ended", "continues", "halt", "remaining", "summary", "event_count")

RawEvent = list[Any]  # as JSON: its place among its command's events, its kind, and its fields


class Stored(NamedTuple):
    """An entry as it is read. `events` is JSON, and holds only the first of a long entry's."""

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
    """One event in words."""

    time: int
    text: str
    dice: str
    grave: bool
    minor: bool


def entries(campaign_id: int, last: int, most: int) -> list[Stored]:
    """Up to `most`, from the one numbered `last` backwards, each with its first events."""
    first = max(0, last - most) + 1
    found = Entry.objects.filter(id__range=(row_id(campaign_id, first), row_id(campaign_id, last)))
    return [Stored(*row) for row in found.order_by("-id").values_list(*_COLUMNS, "preview")]


def numbered(campaign_id: int, numbers: Iterable[int]) -> list[Stored]:
    """These entries, newest first."""
    found = Entry.objects.filter(id__in=[row_id(campaign_id, number) for number in numbers])
    return [Stored(*row) for row in found.order_by("-id").values_list(*_COLUMNS, "preview")]


def entries_about(campaign_id: int, character: int, last: int, most: int) -> list[Stored]:
    """Like `entries`, for one character, each with all of that character's events."""
    events = dict(islice(records.about(campaign_id, [character], last), most))
    return [entry._replace(events=events[entry.number]) for entry in numbered(campaign_id, events)]


def parts(campaign_id: int, last: Stored) -> list[Stored]:
    """All the parts of a long advance in order, up to `last`. Any other command has one."""
    found = [last]
    while found[0].continues:
        earlier = entries(campaign_id, found[0].number - 1, _PARTS_AT_ONCE)
        if not earlier:
            break
        for entry in earlier:
            found.insert(0, entry)
            if not entry.continues:
                break
    return found


def first_events(entry: Stored) -> list[e.Event]:
    return [event for _, event in documents.events(entry.events)]


def highlights(campaign_id: int, entry: Stored) -> list[RawEvent]:
    """An entry's first events, and all that are the campaign's own, such as a note that ended a long advance."""
    events = msgspec.json.decode(entry.events)
    if entry.event_count > len(events):
        events += all_events(campaign_id, entry.number, 0)
    return _in_order(events)


def every_event(campaign_id: int, entry: Stored) -> list[RawEvent]:
    """Most entries hold all their events, and then this costs no query."""
    events = msgspec.json.decode(entry.events)
    if entry.event_count > len(events):
        return all_events(campaign_id, entry.number)
    return events


def all_events(campaign_id: int, number: int, character: int | None = None) -> list[RawEvent]:
    """One entry's events in order, still as JSON values, for `lines_of` to read a page of."""
    about = None
    if character is not None:
        about = [character]
    events = []
    for _, text in records.between(campaign_id, number, number, about):
        events += msgspec.json.decode(text)
    return _in_order(events)


def is_a_plain_turn(entry: Stored) -> bool:
    """A turn of a fight passed, and nothing came of it."""
    kinds = {kind for _, kind, _ in msgspec.json.decode(entry.events)}
    return e.TurnBegan.kind in kinds and kinds <= {e.TurnBegan.kind, e.TimePassed.kind}


def lines_of(events: Iterable[RawEvent]) -> tuple[Line, ...]:
    return tuple(line_of(event) for _, event in documents.placed(events))


def line_of(event: e.Event) -> Line:
    called = ""
    if isinstance(event, e.FlatChecked) and event.against == "death":
        called = "death save"
    dice = []
    for roll in event.rolls():
        if roll.number >= 0:
            dice.append(words.faces(roll, called))
    return Line(event.time, sentence(event), "; ".join(dice), is_grave(event), is_minor(event))


def _in_order(events: list[RawEvent]) -> list[RawEvent]:
    """An event that is about several characters is stored with each, and is wanted once."""
    by_place = {event[0]: event for event in events}
    return [by_place[place] for place in sorted(by_place)]
