"""A player's own journal, and the part of the campaign's that every player may read.

Lines carry the time at which their command ended, since the time of each would give a case away.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby, islice
from operator import itemgetter
from typing import TypedDict

from campaigns.models import Campaign
from campaigns.rows import row_id
from patients.engine import documents, records
from patients.models import Entry
from patients.player import folding, onlooker, shown_towns
from patients.player.knowledge import Knowledge
from patients.player.lines import line
from rules.events import Event
from rules.game import Game

RECORDS_READ = 100  # for one page; many may have nothing that a player can see


class Told(TypedDict):
    """What they read of one entry."""

    number: int
    time: int
    lines: list[str]


class Page(TypedDict):
    entries: list[Told]  # newest first
    older: int | None  # where the next page starts, if there may be one


def page(campaign: Campaign, known: Knowledge, size: int, start: int | None = None, down_to: int = 0) -> Page:
    """Their entries from the one numbered `start`, or else the newest, and none below the number `down_to`."""
    if start is None:
        newest = campaign.head
    else:
        newest = min(start, campaign.head)
    told: dict[int, list[str]] = {}
    older = None
    for count, (number, stored) in enumerate(records.about(campaign.pk, [known.me.number], newest)):
        if number < down_to:
            break
        if count == RECORDS_READ:
            older = number
            break
        lines = folding.in_short(known, [event for _, event in documents.events(stored)], line)
        if not lines:
            continue
        if len(told) == size:
            older = number
            break
        told[number] = lines
    return {"entries": _with_times(campaign, told), "older": older}


def mark_of(entry: Told) -> str:
    """Stands for what it says. Its number won't do, since undo frees a number for the next command."""
    content = repr((entry["number"], entry["time"], entry["lines"]))
    return f"{zlib.crc32(content.encode()):x}"


def latest_for_everyone(campaign: Campaign, known: onlooker.Onlooker, size: int) -> list[Told]:
    """Newest first."""
    rows = islice(records.about(campaign.pk, _holders(known), campaign.head), RECORDS_READ)
    told = {}
    for number, same_entry in groupby(rows, key=itemgetter(0)):
        lines = onlooker.in_short(known, _in_order(stored for _, stored in same_entry))
        if lines:
            told[number] = lines
        if len(told) == size:
            break
    return _with_times(campaign, told)


def for_everyone(campaign: Campaign, game: Game, first: int, last: int) -> list[Told]:
    """Of these entries and those between, oldest first."""
    known = onlooker.Onlooker(game, shown_towns.of(campaign, game))
    stored_by_entry = defaultdict(list)
    for number, stored in records.between(campaign.pk, first, min(last, campaign.head), _holders(known)):
        stored_by_entry[number].append(stored)
    told = {}
    for number in sorted(stored_by_entry):
        lines = onlooker.in_short(known, _in_order(stored_by_entry[number]))
        if lines:
            told[number] = lines
    return _with_times(campaign, told)


def _holders(known: onlooker.Onlooker) -> list[int]:
    """Whose records are read. The campaign's own events are kept under 0."""
    return [0, *known.present_heroes]


def _in_order(stored_records: Iterable[str]) -> list[Event]:
    """An event about two characters is in the record of each, and comes out once."""
    by_place: dict[int, Event] = {}
    for stored in stored_records:
        by_place.update(documents.events(stored))
    return [by_place[place] for place in sorted(by_place)]


def _with_times(campaign: Campaign, told: dict[int, list[str]]) -> list[Told]:
    if not told:
        return []
    ids = [row_id(campaign.pk, number) for number in told]
    times = dict(Entry.objects.filter(id__in=ids).values_list("number", "ended"))
    # An entry may have been undone and replaced since its record was read.
    return [Told(number=number, time=times[number], lines=lines) for number, lines in told.items() if number in times]
