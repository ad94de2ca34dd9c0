"""A player's own journal. An event reaches a player only by having a line here.

Damage has no cause or kind, and lines carry the time at which their command ended: either would give a case away.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby, islice
from typing import Any

from campaigns.models import Campaign
from campaigns.rows import row_id
from patients.engine import documents, records
from patients.journal import words
from patients.journal.sentences import doing, sentence
from patients.models import Entry
from patients.player import findings
from patients.player.knowledge import Knowledge
from rules import events as e
from rules.care.action import ACTIONS
from rules.care.on_cases import CaseAction
from rules.dice.source import Roll
from rules.state import Tag
from rules.values.fields import listed

RECORDS_READ = 100  # for one page; many may have nothing that a player can see
MOST_LINES = 60
_SUMMED: dict[type, tuple[str, ...]] = {e.Hurt: ("lost", "absorbed"), e.Healed: ("amount",)}

Told = list[tuple[Any, str]]  # events, each with its line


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


def lines(known: Knowledge, events: list[e.Event]) -> list[str]:
    finished = {event.who for event in events if isinstance(event, e.Treated)}
    events = [event for event in events if not (isinstance(event, e.TreatmentBegan) and event.who in finished)]
    told = [(event, line) for event in events if type(event) in _LINES and (line := _LINES[type(event)](known, event))]
    found = list(_with_health_summed(known, _without_repeats(known, _with_unknown_harm_gathered(known, told))))
    return found if len(found) <= MOST_LINES else ["…", *found[-MOST_LINES:]]


def _with_unknown_harm_gathered(known: Knowledge, told: Told) -> Told:
    """All of it moves to where the last was, to be summed: how many times a case did harm would tell its interval."""
    places = {
        place
        for place, (event, _) in enumerate(told)
        if isinstance(event, e.Hurt) and event.case is not None and event.case not in known.case_numbers
    }
    last = max(places, default=0)
    return [told[place] for place in sorted(range(len(told)), key=lambda place: last if place in places else place)]


def _without_repeats(known: Knowledge, told: Told) -> Told:
    """A standing order makes many visits that read alike, and their number would tell of the case too."""
    firsts = {line: event for event, line in reversed(told)}
    return [(event, line) for event, line in told if firsts[line] is event or not _is_a_bare_visit(known, event)]


def _is_a_bare_visit(known: Knowledge, event: e.Event) -> bool:
    if isinstance(event, e.Treated):
        return ACTIONS[event.action].diagnoses or _is_for_an_unknown_case(known, event)
    return isinstance(event, e.OfTreatment | e.Learned | e.Diagnosed)


def _with_health_summed(known: Knowledge, told: Told) -> Iterator[str]:
    for kind, run in groupby(told, key=lambda pair: type(pair[0])):
        events, texts = zip(*run, strict=True)
        if names := _SUMMED.get(kind):
            sums = {name: sum(getattr(event, name) for event in events) for name in names}
            yield _LINES[kind](known, replace(events[0], **sums))
        else:
            yield from texts


def _as_the_gm_reads(known: Knowledge, event: e.Event) -> str:
    return sentence(event)


def _if_known(known: Knowledge, event: e.OfCase) -> str:
    if event.case.number not in known.case_numbers:
        return ""
    return sentence(replace(event, text="") if isinstance(event, e.StageEntered) else event)


def _hurt(known: Knowledge, event: e.Hurt) -> str:
    losses = {"temporary HP": event.absorbed, "health": event.lost}
    if lost := listed(f"{amount:,} {what}" for what, amount in losses.items() if amount):
        return f"{event.who.name} loses {lost}."
    return f"{event.who.name} is hurt while down." if event.amount else ""


def _healed(known: Knowledge, event: e.Healed) -> str:
    return f"{event.who.name} regains {event.amount:,} health." if event.amount else ""


def _condition(known: Knowledge, event: e.ConditionChanged) -> str:
    hidden = event.case in known.hidden_case_numbers or event.condition in known.hidden_conditions
    return "" if hidden else sentence(event)


def _symptoms(known: Knowledge, event: e.SymptomsChanged) -> str:
    number = event.case.number
    hidden = number in known.hidden_case_numbers or (event.hidden and number not in known.case_numbers)
    return "" if hidden or not event.symptoms else sentence(event)


def _diagnosed(known: Knowledge, event: e.Diagnosed) -> str:
    if event.healer.number != known.me.number:
        return ""
    told_by = event.told_by and _tag(known, event.told_by)
    return _capital(sentence(replace(event, who=_tag(known, event.who), told_by=told_by)))


def _treated(known: Knowledge, event: e.Treated) -> str:
    """A diagnosis reads as Examine and shows no roll, so that it says nothing of whether there is a case (K3)."""
    masked = replace(event, who=_tag(known, event.who), patients=[_tag(known, tag) for tag in event.patients])
    if ACTIONS[event.action].diagnoses:
        return _capital(f"{masked.who.name} examines {_patients(known, event)}.")
    if _is_for_an_unknown_case(known, event):
        return _capital(f"{masked.who.name} tends to {_patients(known, event)}.")
    if ACTIONS[event.action].takes_no_patient:
        masked.subject = ""
    is_mine = event.who.number == known.me.number and not event.secret
    return _capital(f"{doing(masked)}: {_own_roll(event.roll)}." if is_mine and event.roll else f"{doing(masked)}.")


def _own_roll(roll: Roll) -> str:
    """No bonus or DC: a hidden case can lower the one, and in Pathfinder a poison's bleed has the poison's DC."""
    if roll.kind == "pool":
        return words.count(roll.total, "hit")
    result = (roll.result or "done").replace("_", " ")
    return f"rolled {roll.natural}, {result}" if roll.faces else result


def _began(known: Knowledge, event: e.TreatmentBegan) -> str:
    return _capital(f"{_tag(known, event.who).name} starts to work on {_patients(known, event)}.")


def _dropped(known: Knowledge, event: e.TreatmentDropped) -> str:
    return _capital(f"{_tag(known, event.who).name} stops work on {_patients(known, event)}.")


def _is_for_an_unknown_case(known: Knowledge, event: e.Treated) -> bool:
    is_known = event.cases and known.case_numbers.issuperset(event.cases)
    return isinstance(known.game.rules.actions[event.action], CaseAction) and not is_known


def _patients(known: Knowledge, event: e.OfTreatment) -> str:
    return listed(dict.fromkeys(_tag(known, tag).name for tag in event.patients))


def _tag(known: Knowledge, tag: Tag) -> Tag:
    """Under the present name: an NPC may have had a telling one before they were shown."""
    return Tag(tag.number, known.name(tag.number) or "someone")


def _capital(line: str) -> str:
    return line.replace("someone", "Someone", 1) if line.startswith("someone") else line


_OPEN = (e.StatusChanged, e.FlatChecked, e.BleedChanged, e.EffectChanged, e.RestChanged, e.PenaltiesHealed)
_SPENT = (e.SupSpent, e.FeatSpent)
_OF_A_CASE = (e.CaseEnded, e.MortalityRolled, e.RollSkipped, e.Saved, e.StageEntered, e.HelpHeld, e.CureAdvanced)
_LINES: dict[type, Callable[[Knowledge, Any], str]] = {
    **dict.fromkeys((*_OPEN, *_SPENT), _as_the_gm_reads),
    **dict.fromkeys(_OF_A_CASE, _if_known),
    e.Hurt: _hurt,
    e.Healed: _healed,
    e.PenaltyRolled: lambda known, it: f"{it.who.name} gains a wound penalty." if it.gained else "",
    e.ConditionChanged: _condition,
    e.SymptomsChanged: _symptoms,
    e.Diagnosed: _diagnosed,
    e.Treated: _treated,
    e.TreatmentBegan: _began,
    e.TreatmentDropped: _dropped,
    e.Learned: lambda known, it: sentence(replace(it, finding=it.finding and findings.told(known, it.finding))),
}
