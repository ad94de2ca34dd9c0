"""What a player is told of each event. An event reaches them only by having a line here.

Damage has no cause or kind, since either would give a case away.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from patients.player.knowledge import A_REMEDY, Knowledge
from patients.wording import words
from patients.wording.findings import for_its_player
from patients.wording.sentences import doing, sentence
from rules import events as e
from rules.care.action import ACTIONS
from rules.care.entries import EntryAction
from rules.care.on_cases import CaseAction
from rules.dice.source import Roll
from rules.library import Remedy, number_of
from rules.state import Tag
from rules.values.fields import listed


def line(known: Knowledge, event: e.Event) -> str:
    return _LINES[type(event)](known, event) if type(event) in _LINES else ""


def is_for_an_unknown_case(known: Knowledge, event: e.Treated) -> bool:
    if event.cases and known.case_numbers.issuperset(event.cases):
        return False
    action = known.game.rules.actions[event.action]
    return isinstance(action, CaseAction) or (isinstance(action, EntryAction) and _may_treat_cases(known, event))


def _may_treat_cases(known: Knowledge, event: e.Treated) -> bool:
    """An entry that has since been renamed or deleted may have."""
    game = known.game
    if number_of(game.library.powers, event.subject) is not None:
        return False
    number = number_of(game.remedies, event.subject)
    return number is None or is_for_cases(game.remedy(number))


def is_for_cases(remedy: Remedy) -> bool:
    by_its_dc = remedy.check and remedy.check.dc == "ailment"
    return bool(remedy.ends or remedy.lowers_stage or remedy.ends_cause_of or by_its_dc)


def _as_the_gm_reads(known: Knowledge, event: e.Event) -> str:
    return sentence(event)


def _if_known(known: Knowledge, event: e.OfCase) -> str:
    if event.case.number not in known.case_numbers:
        return ""
    return sentence(replace(event, text="") if isinstance(event, e.StageEntered) else event)


def _hurt(known: Knowledge, event: e.Hurt) -> str:
    losses = {"temporary HP": event.absorbed, known.game.rules.sheet.health_word: event.lost}
    if lost := listed(f"{amount:,} {what}" for what, amount in losses.items() if amount):
        return f"{event.who.name} loses {lost}."
    return f"{event.who.name} is hurt while down." if event.amount else ""


def _healed(known: Knowledge, event: e.Healed) -> str:
    """Healing that an unknown case blocks reads as any that finds nothing to heal."""
    if event.blocked and any(known.game.ailment(case).blocks_healing for case in known.known_cases(known.me)):
        return sentence(event)
    return f"{event.who.name} regains {event.amount:,} {known.game.rules.sheet.health_word}." if event.amount else ""


def _flat(known: Knowledge, event: e.FlatChecked) -> str:
    """These two are saves, which have a bonus, and the DC to retch may be a poison's."""
    if save := {"death": "death save", "sickened": "Fortitude save"}.get(event.against):
        return f"{event.who.name}'s {save}: {_own_roll(event.roll)}."
    return sentence(event)


def _effect(known: Knowledge, event: e.EffectChanged) -> str:
    """What gave a ward or temporary health is named only in the line of its use."""
    if event.effect == "temp_health":
        return f"{event.who.name}'s temporary HP run out."
    return sentence(replace(event, condition="") if event.effect == "ward" else event)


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
    told_by = event.told_by and tag(known, event.told_by)
    return capital(sentence(replace(event, who=tag(known, event.who), told_by=told_by)))


def _treated(known: Knowledge, event: e.Treated) -> str:
    """A diagnosis reads as Examine and shows no roll, so that it says nothing of whether there is a case (K3)."""
    masked = replace(event, who=tag(known, event.who), patients=[tag(known, one) for one in event.patients])
    if ACTIONS[event.action].diagnoses:
        return capital(f"{masked.who.name} examines {_patients(known, event)}.")
    is_an_entry = ACTIONS[event.action].goes_by_its_subject
    by_me = event.who.number == known.me.number and not event.by_the_gm
    if is_for_an_unknown_case(known, event):
        if not is_an_entry:
            return capital(f"{masked.who.name} tends to {_patients(known, event)}.")
        masked.roll = None
        if not by_me:
            masked.subject, masked.rank = A_REMEDY, None
    elif is_an_entry and not (by_me or known.may_read(event.subject)):
        masked.subject, masked.rank = A_REMEDY, None
    if ACTIONS[event.action].takes_no_patient:
        masked.subject = ""
    roll = masked.roll if by_me and not event.secret else None
    return capital(f"{doing(masked)}: {_own_roll(roll)}." if roll else f"{doing(masked)}.")


def _learned(known: Knowledge, event: e.Learned) -> str:
    if not event.finding:
        return sentence(event)
    return f"{event.who.name} learns: {for_its_player(event.finding)}"


def _own_roll(roll: Roll) -> str:
    """No bonus or DC: a hidden case can lower the one, and in Pathfinder a poison's bleed has the poison's DC."""
    if roll.kind == "pool":
        return words.count(roll.total, "hit")
    result = (roll.result or "done").replace("_", " ")
    return f"rolled {roll.natural}, {result}" if roll.faces else result


def _began(known: Knowledge, event: e.TreatmentBegan) -> str:
    return capital(f"{tag(known, event.who).name} starts to work on {_patients(known, event)}.")


def _dropped(known: Knowledge, event: e.TreatmentDropped) -> str:
    return capital(f"{tag(known, event.who).name} stops work on {_patients(known, event)}.")


def _patients(known: Knowledge, event: e.OfTreatment) -> str:
    return listed(dict.fromkeys(tag(known, one).name for one in event.patients))


def tag(known: Knowledge, then: Tag) -> Tag:
    """Under the present name: an NPC may have had a telling one before they were shown."""
    return Tag(then.number, known.name(then.number) or "someone")


def capital(text: str) -> str:
    return text.replace("someone", "Someone", 1) if text.startswith("someone") else text


_OPEN = (
    *(e.StatusChanged, e.DeathSavesChanged, e.BleedChanged, e.RestChanged, e.PenaltiesHealed, e.TempHealthGiven),
    *(e.SupSpent, e.FeatSpent, e.StockChanged, e.RemedyHeld, e.WardGiven, e.WentHungry, e.Travelled),
)
_OF_A_CASE = (
    *(e.CaseEnded, e.MortalityRolled, e.RollSkipped, e.Saved, e.StageEntered, e.TookHold),
    *(e.HelpHeld, e.CureAdvanced),
)
_LINES: dict[type, Callable[[Knowledge, Any], str]] = {
    **dict.fromkeys(_OPEN, _as_the_gm_reads),
    e.FlatChecked: _flat,
    e.EffectChanged: _effect,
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
    e.Learned: _learned,
}
