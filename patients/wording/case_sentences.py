"""The GM's sentences for exposures and cases. These hold secrets."""

from collections.abc import Callable
from typing import Any

from patients.wording import words
from rules import events as e
from rules.rolls import NO_ROLL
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
    "stage": "save against",
    "exposure": "save against another dose of",
    "extra": "extra save against",
    "repeat": "save against",
}


def _spared(event: e.Spared) -> str:
    return _SPARED[event.why].format(who=event.who.name, ailment=event.ailment, vectors=" or ".join(event.vectors))


def _symptoms(event: e.SymptomsChanged) -> str:
    shows = f"{event.who.name} shows {listed(event.symptoms) or 'no symptoms'}"
    if event.hidden:
        return f"{shows}{words.HIDDEN}."
    return f"{shows}."


def _exposed(event: e.Exposed) -> str:
    rolled = words.result(event.roll)
    if event.transmission:
        rolled = f"{words.count(event.transmission.total, 'hit')} of Transmission against {event.roll.total}"
    if event.caught:
        return f"{event.who.name} succumbs to {event.ailment}: {rolled}."
    return f"{event.who.name} resists {event.ailment}: {rolled}."


def _saved(event: e.Saved) -> str:
    save = f"{_SAVES[event.occasion]} {event.case.name}"
    if event.roll.dice == NO_ROLL:
        return f"{words.whose(event.who.name)} {save} fails, with no roll."
    return f"{words.whose(event.who.name)} {save}: {words.result(event.roll)}."


def _stage(event: e.StageEntered) -> str:
    said = f"{event.who.name}'s {event.case.name} is at stage {event.stage}"
    if event.text:
        said += f": {event.text.rstrip('.')}"
    return f"{said}."


def _took_hold(event: e.TookHold) -> str:
    conditions = listed(words.condition(*held, event.have_values) for held in event.conditions.items())
    said = f"{event.who.name}'s {event.case.name} takes hold"
    if event.until is not None:
        said += f" for {spoken(event.until - event.time)}"
    if conditions:
        said += f": {conditions}"
    return f"{said}."


def _began(event: e.CaseBegan) -> str:
    said = f"{event.who.name} has {event.case.name}"
    if event.onset_ends is not None:
        said += f", which will show in {spoken(event.onset_ends - event.time)}"
    return f"{said}."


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
        if now:
            changes.append(word)
        elif now is not None:
            changes.append(f"no longer {word}")
    if event.notes:
        changes.append("new notes")
    return f"The GM corrects {event.who.name}'s {event.case.name}: {'; '.join(changes) or 'nothing changed'}."


def _mortality(event: e.MortalityRolled) -> str:
    which = "extra save"
    if event.interval:
        which = f"interval {event.interval}"
    rolled = f"{words.count(event.mortality.total, 'hit')} of Mortality against {event.save.total}"
    fares = "holds out against"
    if event.interval and event.mortality.total > event.save.total:
        fares = "is weakened by"
    elif not event.interval and event.mortality.total >= event.save.total:
        fares = "gains nothing on"  # an extra save can only help, and helps only if it wins
    return f"{event.who.name} {fares} {event.case.name} ({which}: {rolled})."


def _skipped(event: e.RollSkipped) -> str:
    if event.interval:
        return f"{event.who.name}'s {event.case.name}: interval {event.interval} passes without a roll."
    return f"{event.who.name}'s {event.case.name}: the next roll will be skipped."


def _diagnosed(event: e.Diagnosed) -> str:
    healer, patient = event.healer.name, event.who.name
    whose, has = f"{patient}'s", f"{patient} has"
    if event.healer == event.who:
        whose, has = "their own", "they have"
    if event.mistaken_for and event.told_by:
        return f"{event.told_by.name} tells {healer} that {has} {event.mistaken_for}. It is really {event.case.name}."
    if event.mistaken_for:
        return f"{healer} mistakes {whose} {event.case.name} for {event.mistaken_for}."
    if event.told_by:
        return f"{event.told_by.name} tells {healer} that {has} {event.case.name}."
    return f"{healer} finds that {has} {event.case.name}."


def _cure_advanced(event: e.CureAdvanced) -> str:
    so_far = words.cure(event.hits, event.needed)
    if event.in_vain:
        return f"The cure seems to stand at {so_far}, but it is for the wrong ailment."
    return f"The cure stands at {so_far}."


def _clue_learned(event: e.ClueLearned) -> str:
    if event.told_by:
        return f"{event.told_by.name} tells {event.who.name} a clue to {event.ailment}: “{event.text}”"
    return f"{event.who.name} has a clue to {event.ailment}: “{event.text}”"


def _exposure_changed(event: e.ExposureChanged) -> str:
    if event.ongoing:
        return f"{event.who.name} is now exposed to {event.ailment}."
    return f"{event.who.name} is no longer exposed to {event.ailment}."


def _group_shown(event: e.GroupShown) -> str:
    if event.shown:
        return f"The players now see how {event.group} fares."
    return f"The players no longer see how {event.group} fares."


SENTENCES: dict[type, Callable[[Any], str]] = {
    e.ExposureChanged: _exposure_changed,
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
    e.CureAdvanced: _cure_advanced,
    e.Diagnosed: _diagnosed,
    e.Reminded: lambda it: f"Yours to apply, for {it.who.name}'s {it.case.name}: {it.text}",
    e.CaseResumed: lambda it: f"{it.who.name} still has {it.case.name}.",
    e.TreatedInVain: lambda it: f"That would treat {it.mistaken_for}, but does nothing for {it.case.name}.",
    e.ClueLearned: _clue_learned,
    e.KnownInGroup: lambda it: f"{it.who.name} now knows {it.ailment} in anyone of {it.group} who has it.",
    e.GroupShown: _group_shown,
}
