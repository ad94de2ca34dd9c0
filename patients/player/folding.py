"""One command's events as a few lines: what repeats is counted or summed, unless that would tell of a case."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any

from patients.player.knowledge import Knowledge
from patients.player.treatment_lines import is_for_an_unknown_case
from rules import events as e
from rules.care.action import ACTIONS

MOST_LINES = 60
_SUMMED_FIELDS: dict[type, tuple[str, ...]] = {
    e.Hurt: ("lost", "absorbed", "amount"),
    e.Healed: ("amount",),
    e.SupSpent: ("amount",),
    e.StockChanged: ("by",),
}

Line = Callable[[Any, Any], str]  # what a reader is told of an event, if anything


def in_short(known: Knowledge, events: list[e.Event], line: Line) -> list[str]:
    alike: dict[Hashable, list[e.Event]] = {}
    falls = 0
    for place, event in enumerate(_without_the_needless(known, events)):
        text = line(known, event)
        if not text:
            continue
        if isinstance(event, e.StatusChanged):
            falls += 1
        key = _likeness(known, event, text, falls) or place
        # A sum stands where its last part did, and a count where its first did.
        if type(event) in _SUMMED_FIELDS:
            alike[key] = alike.pop(key, [])
        alike.setdefault(key, []).append(event)
    lines = [_together(known, group, line) for group in alike.values()]
    if len(lines) > MOST_LINES:
        return ["…", *lines[-MOST_LINES:]]
    return lines


def _without_the_needless(known: Knowledge, events: list[e.Event]) -> list[e.Event]:
    """A start says nothing beside its end, nor "learns nothing" beside what was found."""
    have_treated = set()
    ended_rests = set()
    found_something = False
    for event in events:
        match event:
            case e.Treated():
                have_treated.add(event.who)
            case e.RestChanged() if event.how != "began":
                ended_rests.add((event.who, event.rest))
            case e.Diagnosed() if event.healer.number == known.me.number:
                found_something = True
            case e.ClueLearned() if event.who.number == known.me.number:
                found_something = True

    def is_needless(event: e.Event) -> bool:
        match event:
            case e.TreatmentBegan():
                return event.who in have_treated
            case e.RestChanged(how="began"):
                return (event.who, event.rest) in ended_rests
            case e.Learned(finding=None):
                return found_something
        return False

    return [event for event in events if not is_needless(event)]


def _likeness(known: Knowledge, event: e.Event, text: str, falls: int) -> Hashable:
    """What the events that share a line have in common, or None for one that keeps its own.

    Health is summed only between one fall or rise and the next.
    """
    match event:
        case e.Hurt() if known.follows_the_course(event.case):
            return None
        # How many times an unknown case did harm would tell its interval.
        case e.Hurt() | e.Healed(blocked=False):
            return event.kind, event.who, falls
        case e.SupSpent():
            return event.kind, event.who
        case e.StockChanged(why="spent" | "refilled"):
            return event.who, event.stock, event.why
        case e.Treated() if not _is_never_counted(known, event):
            patients = tuple(known.tag(tag).name for tag in event.patients)
            return event.who, event.action, event.subject, event.rank, patients
        case e.OfTreatment() | e.Learned() | e.Diagnosed() | e.Healed() | e.RestChanged() | e.WentHungry():
            return text
    return None


def _together(known: Knowledge, group: list[Any], line: Line) -> str:
    last = group[-1]
    if type(last) in _SUMMED_FIELDS:
        sums = {}
        for name in _SUMMED_FIELDS[type(last)]:
            sums[name] = sum(getattr(event, name) for event in group)
        return line(known, replace(last, **sums))
    if len(group) == 1 or _is_never_counted(known, last):
        return line(known, last)
    if isinstance(last, e.Treated):
        last = replace(last, roll=None)
    if len(group) == 2:
        how_often = "twice"
    else:
        how_often = f"{len(group):,} times"
    return f"{line(known, last).removesuffix('.')} {how_often}."


def _is_never_counted(known: Knowledge, event: e.Event) -> bool:
    """A standing order makes many visits that read alike, and their number would tell of the case.

    How many of a town a remedy helped would tell what ails them.
    """
    if isinstance(event, e.Treated):
        return bool(event.group) or ACTIONS[event.action].diagnoses or is_for_an_unknown_case(known, event)
    return isinstance(event, e.OfTreatment | e.Learned | e.Diagnosed)
