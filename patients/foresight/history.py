"""The past, from the journal: a character's health, and what a group's present members can't tell of it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeVar

import msgspec

from campaigns.models import Campaign
from patients.engine import documents, records
from rules.events import Corrected, Event, FoesJoined, Healed, Hurt, Joined, MembersLeft, SymptomsChanged, Travelled
from rules.past.history import bouts
from rules.state import Character, Shown
from rules.values.names import name_key

MOST_RECORDS = 80
MOST_CHANGES = 40
MOST_RECALLED = 300
_TELL_ONES_HEALTH = {event.kind for event in (Joined, Hurt, Healed, Corrected, Travelled)}

Kind = TypeVar("Kind", bound=Event)


def health_so_far(campaign: Campaign, number: int) -> list[tuple[int, int]]:
    """Their latest changes of health, as a time and the health that it left, oldest first."""
    changes: list[tuple[int, int]] = []
    for _, stored in islice(records.about(campaign.pk, [number], campaign.head), MOST_RECORDS):
        for _, kind, fields in reversed(msgspec.json.decode(stored)):
            if kind in _TELL_ONES_HEALTH:
                changes.append((fields["time"], fields["health"]))
            elif kind == FoesJoined.kind:
                changes.append((fields["time"], _health_on_joining(fields, number)))
        if len(changes) >= MOST_CHANGES:
            break
    return changes[:MOST_CHANGES][::-1]


def _health_on_joining(foes_joined: dict[str, Any], number: int) -> int:
    """Foes join as a group, in one event that lists the health of each."""
    numbers = [foe["number"] for foe in foes_joined["foes"]]
    return int(foes_joined["health"][numbers.index(number)])


def departures(campaign: Campaign, group: str) -> list[MembersLeft]:
    """Those since a group of this name was last removed whole."""
    found = []
    for event in _latest(campaign, [0], MembersLeft):
        if name_key(event.group) == name_key(group):
            if event.disbanded:
                break
            found.append(event)
    return found


def recall_symptoms(campaign: Campaign, members: list[Character]) -> None:
    """Fills in the cases from before cases kept their own symptoms. In a crowd, an even sample speaks for all."""
    old = []
    for member in members:
        old += [(case, member.number) for case in bouts(member) if case.shown is None]
    old = sorted(old, key=lambda pair: pair[0].began)[:: 1 + len(old) // MOST_RECALLED]
    shown: defaultdict[int, Shown] = defaultdict(list)
    for event in _latest(campaign, [number for _, number in old], SymptomsChanged):
        shown[event.case.number].append((event.time, event.symptoms))
    for case, _ in old:
        case.shown = shown[case.number][::-1]


def _latest(campaign: Campaign, numbers: list[int], kind: type[Kind]) -> Iterator[Kind]:
    """Newest first. Number 0 is the campaign's own."""
    for _, stored in records.about(campaign.pk, numbers, campaign.head, kind=kind.kind):
        values = (fields for _, name, fields in reversed(msgspec.json.decode(stored)) if name == kind.kind)
        yield from map(documents.adapter(kind).validate_python, values)
