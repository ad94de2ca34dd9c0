"""A player's own journal, and the part of the campaign's that every player may read.

Lines carry the time at which their command ended, since the time of each would give a case away.
"""

from collections import defaultdict
from itertools import islice
from typing import Any

from campaigns.models import Campaign
from campaigns.rows import row_id
from patients import engine
from patients.engine import documents, records
from patients.models import Entry
from patients.player import common, folding
from patients.player.knowledge import Knowledge
from patients.player.lines import line
from rules.events import Event

RECORDS_READ = 100  # for one page; many may have nothing that a player can see


def page(campaign: Campaign, known: Knowledge, size: int, start: int | None = None) -> dict[str, Any]:
    """Entries, newest first from the one numbered `start`, and where the next page starts if there may be one."""
    newest = campaign.head if start is None else min(start, campaign.head)
    rows = list(islice(records.about(campaign.pk, [known.me.number], newest), RECORDS_READ))
    ids = [row_id(campaign.pk, number) for number, _ in rows]
    times = dict(Entry.objects.filter(id__in=ids).values_list("number", "ended"))
    entries: list[dict[str, Any]] = []
    for number, stored in rows:
        if number not in times or not (told := lines(known, [event for _, event in documents.events(stored)])):
            continue
        if len(entries) == size:
            return {"entries": entries, "older": number}
        entries.append({"number": number, "time": times[number], "lines": told})
    return {"entries": entries, "older": rows[-1][0] - 1 if len(rows) == RECORDS_READ else None}


def lines(known: Knowledge, events: list[Event]) -> list[str]:
    return folding.in_short(known, events, line)


def for_everyone(campaign: Campaign, first: int, last: int) -> list[tuple[int, int, list[str]]]:
    """Of these entries and those between, oldest first: each one's number, its time, and what every player may read."""
    known = common.Common(engine.load(campaign))
    last = min(last, campaign.head)
    placed: dict[int, dict[int, Event]] = defaultdict(dict)
    for character in (0, *(one.number for one in known.party)):
        for number, stored in records.between(campaign.pk, first, last, character):
            placed[number].update(documents.events(stored))
    entries = Entry.objects.filter(id__range=(row_id(campaign.pk, first), row_id(campaign.pk, last))).order_by("id")
    told = (
        (number, ended, common.in_short(known, [event for _, event in sorted(placed[number].items())]))
        for number, ended in entries.values_list("number", "ended")
    )
    return [entry for entry in told if entry[2]]
