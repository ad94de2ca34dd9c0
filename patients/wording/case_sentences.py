"""The GM's sentences for exposures and cases. These hold secrets."""

from collections.abc import Callable
from typing import Any

from patients.wording import words
from rules import events as e
from rules.rolls import passed
from rules.time.durations import spoken
from rules.values.fields import listed

_ENDINGS = {
    "cured": "{who} is cured of {case}.",
    "ran_its_course": "{who}'s {case} has run its course.",
    "recovered": "{who} shakes off {case}.",
    "died": "{who}'s {case} ends with their death.",
    "ended": "The GM ends {who}'s {case}.",
}
_SPARED = {
    "has_it": "{who} already has {ailment}.",
    "immune": "{who} is immune to {ailment}.",
    "resists": "{who}'s resistance keeps {ailment} from them.",
    "rolled_lately": "{who} has already faced {ailment} this interval.",
    "wrong_vector": "{ailment} can't reach {who} that way, only by {vectors}.",
}
_SAVES = {
    "stage": "a save against",
    "exposure": "a save against another dose of",
    "extra": "an extra save against",
    "repeat": "a save against",
}


def _spared(event: e.Spared) -> str:
    return _SPARED[event.why].format(who=event.who.name, ailment=event.ailment, vectors=" or ".join(event.vectors))


def _symptoms(event: e.SymptomsChanged) -> str:
    return f"{event.who.name} shows {listed(event.symptoms) or 'no symptoms'}{words.HIDDEN if event.hidden else ''}."


def _exposed(event: e.Exposed) -> str:
    rolled = words.result(event.roll)
    if event.transmission:
        rolled = f"{words.count(event.transmission.total, 'hit')} of Transmission against {event.roll.total}"
    return f"{event.who.name} {'succumbs to' if event.caught else 'resists'} {event.ailment}: {rolled}."


def _saved(event: e.Saved) -> str:
    how = "makes" if passed(event.roll) else "fails"
    return f"{event.who.name} {how} {_SAVES[event.occasion]} {event.case.name}: {words.result(event.roll)}."


def _stage(event: e.StageEntered) -> str:
    more = f": {event.text.rstrip('.')}" if event.text else ""
    return f"{event.who.name}'s {event.case.name} is at stage {event.stage}{more}."


def _took_hold(event: e.TookHold) -> str:
    conditions = listed(words.condition(*held, event.have_values) for held in event.conditions.items())
    lasts = "" if event.until is None else f" for {spoken(event.until - event.time)}"
    return f"{event.who.name}'s {event.case.name} takes hold{lasts}{f': {conditions}' if conditions else ''}."


def _began(event: e.CaseBegan) -> str:
    onset = "" if event.onset_ends is None else f", which will show in {spoken(event.onset_ends - event.time)}"
    return f"{event.who.name} has {event.case.name}{onset}."


def _case_corrected(event: e.CaseCorrected) -> str:
    changes = []
    if event.intervals is not None:
        changes.append(f"{words.count(event.intervals, 'interval')} passed")
    if event.stage is not None:
        changes.append(f"stage {event.stage}")
    if event.next_in is not None:
        changes.append(f"its timer ends in {spoken(event.next_in)}")
    if event.cure_hits is not None:
        changes.append(f"{words.count(event.cure_hits, 'hit')} toward a cure")
    if event.successes is not None:
        changes.append(words.count(event.successes, "success", "successes"))
    for word, now in (("revealed", event.revealed), ("hidden", event.hidden)):
        if now is not None:
            changes.append(word if now else f"no longer {word}")
    if event.notes:
        changes.append("new notes")
    return f"The GM corrects {event.who.name}'s {event.case.name}: {'; '.join(changes) or 'nothing changed'}."


def _mortality(event: e.MortalityRolled) -> str:
    which = f"interval {event.interval}" if event.interval else "extra save"
    rolled = f"{words.count(event.mortality.total, 'hit')} of Mortality against {event.save.total}"
    return f"{event.who.name}'s {event.case.name}, {which}: {rolled}."


def _skipped(event: e.RollSkipped) -> str:
    when = f"interval {event.interval} passes without a roll" if event.interval else "the next roll will be skipped"
    return f"{event.who.name}'s {event.case.name}: {when}."


def _diagnosed(event: e.Diagnosed) -> str:
    how = f"{event.told_by.name} tells {event.healer.name}" if event.told_by else f"{event.healer.name} finds"
    return f"{how} that {event.who.name} has {event.case.name}."


SENTENCES: dict[type, Callable[[Any], str]] = {
    e.ExposureChanged: lambda it: f"{it.who.name} is {'now' if it.ongoing else 'no longer'} exposed to {it.ailment}.",
    e.Exposed: _exposed,
    e.Spared: _spared,
    e.CaseBegan: _began,
    e.CaseEnded: lambda it: _ENDINGS[it.how].format(who=it.who.name, case=it.case.name),
    e.CaseCorrected: _case_corrected,
    e.SymptomsChanged: _symptoms,
    e.MortalityRolled: _mortality,
    e.RollSkipped: _skipped,
    e.Saved: _saved,
    e.StageEntered: _stage,
    e.TookHold: _took_hold,
    e.HelpHeld: lambda it: f"{it.who.name} has {words.help(it.amount, it.levels)} on the next save.",
    e.CureAdvanced: lambda it: f"The cure stands at {words.cure(it.hits, it.needed)}.",
    e.Diagnosed: _diagnosed,
}
