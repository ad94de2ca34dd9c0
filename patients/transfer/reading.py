"""Reads a campaign's journal a few entries at a time, so that its length costs no memory."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from campaigns import heavy
from campaigns.models import Campaign
from campaigns.rows import number_in, row_id
from patients.engine import records
from patients.models import Entry
from rules.values import effort

MOST_ENTRIES, MOST_EVENTS = 500, 10_000  # in one batch

Stored = tuple[int, str, msgspec.Raw]  # an event's place, its kind, and its fields as JSON


def journal(
    campaign: Campaign, *columns: str, last: int | None = None, character: int | None = None
) -> Iterator[tuple[dict[str, Any], list[Stored]]]:
    """Each entry's columns and events, oldest first. With `character`, only the events about them."""
    after = row_id(campaign.pk, 0)
    if last is None:
        end = row_id(campaign.pk + 1, 0) - 1
    else:
        end = row_id(campaign.pk, last)
    about = None
    if character is not None:
        about = [character]
    while upto := _end_of_batch(after, end):
        events = _events(records.between(campaign.pk, number_in(after) + 1, number_in(upto), about))
        for entry in Entry.objects.filter(id__gt=after, id__lte=upto).order_by("id").values("id", *columns):
            effort.spend(1)
            yield entry, [event for _, event in sorted(events.pop(number_in(entry["id"]), {}).items())]
        heavy.progress(number_in(upto), campaign.head)
        after = upto


def _end_of_batch(after: int, end: int) -> int | None:
    following = Entry.objects.filter(id__gt=after, id__lte=end).order_by("id").values_list("id", "event_count")
    upto, events = None, 0
    for entry, count in following[:MOST_ENTRIES]:
        if events < MOST_EVENTS:
            upto, events = entry, events + count
    return upto


def _events(found: Iterable[records.Found]) -> dict[int, dict[int, Stored]]:
    """By entry and place. An event about several characters is in the record of each."""
    events: dict[int, dict[int, Stored]] = defaultdict(dict)
    for entry, text in found:
        events[entry].update((event[0], event) for event in msgspec.json.decode(text, type=list[Stored]))
    return events
