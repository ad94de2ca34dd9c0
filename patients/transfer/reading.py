"""Reads a campaign's journal a few entries at a time, so that its length costs no memory."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import msgspec
from django.db.models import QuerySet

from campaigns.models import Campaign
from campaigns.rows import row_id
from patients.models import Entry, Record

MOST_ENTRIES, MOST_EVENTS = 500, 10_000  # in one batch

Stored = list[Any]  # an event's place, kind and fields


def journal(
    campaign: Campaign, *columns: str, last: int | None = None, character: int | None = None
) -> Iterator[tuple[dict[str, Any], list[Stored]]]:
    """Each entry's columns and events, oldest first. With `character`, only the events about them."""
    after = row_id(campaign.pk, 0)
    end = row_id(campaign.pk + 1, 0) - 1 if last is None else row_id(campaign.pk, last)
    records = Record.objects.all()
    if character is not None:
        records = records.filter(character=row_id(campaign.pk, character))
    while upto := _end_of_batch(after, end):
        events = _events(records.filter(entry_id__gt=after, entry_id__lte=upto))
        for entry in Entry.objects.filter(id__gt=after, id__lte=upto).order_by("id").values("id", *columns):
            yield entry, [event for _, event in sorted(events[entry["id"]].items())]
        after = upto


def _end_of_batch(after: int, end: int) -> int | None:
    following = Entry.objects.filter(id__gt=after, id__lte=end).order_by("id").values_list("id", "event_count")
    upto, events = None, 0
    for entry, count in following[:MOST_ENTRIES]:
        if events < MOST_EVENTS:
            upto, events = entry, events + count
    return upto


def _events(records: QuerySet[Record]) -> dict[int, dict[int, Stored]]:
    """By entry and place. An event about several characters is in the record of each."""
    events: dict[int, dict[int, Stored]] = defaultdict(dict)
    for entry, text in records.values_list("entry_id", "events"):
        events[entry].update((event[0], event) for event in msgspec.json.decode(text))
    return events
