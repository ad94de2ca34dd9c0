"""One command's events as a few lines: what repeats is counted or summed, unless that would tell of a case."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any

from patients.player.knowledge import Knowledge
from patients.player.lines import is_for_an_unknown_case
from rules import events as e
from rules.care.action import ACTIONS

MOST_LINES = 60
_SUMMED: dict[type, tuple[str, ...]] = {
    e.Hurt: ("lost", "absorbed", "amount"),
    e.Healed: ("amount",),
    e.SupSpent: ("amount",),
    e.StockChanged: ("by",),
}

Line = Callable[[Any, Any], str]  # what a reader is told of an event, if anything


def in_short(known: Knowledge, events: list[e.Event], line: Line) -> list[str]:
    told = [(event, text) for event in _without_the_needless(known, events) if (text := line(known, event))]
    alike: dict[Hashable, list[e.Event]] = {}
    falls = 0
    for place, (event, text) in enumerate(told):
        falls += isinstance(event, e.StatusChanged)
        key = _likeness(known, event, text, falls) or place
        # A sum stands where its last part did, and a count where its first did.
        if type(event) in _SUMMED:
            alike[key] = alike.pop(key, [])
        alike.setdefault(key, []).append(event)
    found = [_together(known, group, line) for group in alike.values()]
    return found if len(found) <= MOST_LINES else ["…", *found[-MOST_LINES:]]


def _without_the_needless(known: Knowledge, events: list[e.Event]) -> list[e.Event]:
    """A start says nothing beside its end, nor "learns nothing" beside what was found."""
    treated = {event.who for event in events if isinstance(event, e.Treated)}
    rested = {(event.who, event.rest) for event in events if isinstance(event, e.RestChanged) and event.how != "began"}
    found = any(isinstance(event, e.Diagnosed) and event.healer.number == known.me.number for event in events)

    def is_needless(event: e.Event) -> bool:
        match event:
            case e.TreatmentBegan():
                return event.who in treated
            case e.RestChanged(how="began"):
                return (event.who, event.rest) in rested
            case e.Learned(finding=None):
                return found
        return False

    return [event for event in events if not is_needless(event)]


def _likeness(known: Knowledge, event: e.Event, text: str, falls: int) -> Hashable:
    """What those that share a line have in common. Health is summed only between one fall or rise and the next."""
    match event:
        case e.Hurt() if event.case in known.case_numbers:
            return None
        case e.Hurt() | e.Healed(blocked=False):  # how many times an unknown case did harm would tell its interval
            return event.kind, event.who, falls
        case e.SupSpent():
            return event.kind, event.who
        case e.StockChanged(why="spent" | "refilled"):
            return event.who, event.stock, event.why
        case e.Treated() if not _is_a_bare_visit(known, event):
            return event.who, event.action, event.subject, event.rank, *event.patients
        case e.OfTreatment() | e.Learned() | e.Diagnosed() | e.Healed() | e.RestChanged() | e.WentHungry():
            return text
    return None


def _together(known: Knowledge, group: list[Any], line: Line) -> str:
    last = group[-1]
    if names := _SUMMED.get(type(last)):
        return line(known, replace(last, **{name: sum(getattr(one, name) for one in group) for name in names}))
    if len(group) == 1 or _is_a_bare_visit(known, last):
        return line(known, last)
    text = line(known, replace(last, roll=None) if isinstance(last, e.Treated) else last)
    return f"{text.removesuffix('.')}, {len(group):,} times."


def _is_a_bare_visit(known: Knowledge, event: e.Event) -> bool:
    """A standing order makes many that read alike, and their number would tell of the case."""
    if isinstance(event, e.Treated):
        return ACTIONS[event.action].diagnoses or is_for_an_unknown_case(known, event)
    return isinstance(event, e.OfTreatment | e.Learned | e.Diagnosed)
