"""What a player is told of treatments. How an unknown case was treated would tell its kind, so that is left out."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from patients.player.knowledge import A_REMEDY, Knowledge
from patients.wording import words
from patients.wording.sentences import doing
from rules import events as e
from rules.care.action import ACTIONS
from rules.care.on_cases import CaseAction
from rules.cases import towns
from rules.dice.source import Roll
from rules.game import Game
from rules.library import Remedy, number_of
from rules.state import Tag
from rules.values.fields import listed
from rules.values.names import name_key


def is_for_cases(remedy: Remedy) -> bool:
    """Whether its use is aimed at a case."""
    has_the_cases_dc = remedy.check and remedy.check.dc == "ailment"
    return bool(remedy.ends or remedy.lowers_stage or remedy.ends_cause_of or remedy.cures or has_the_cases_dc)


def is_for_an_unknown_case(known: Knowledge, event: e.Treated) -> bool:
    if event.cases and all(number in known.case_names for number in event.cases):
        return False
    game = known.game
    action = game.rules.actions[event.action]
    if isinstance(action, CaseAction):
        return True
    return action.is_held and is_for_cases_by_name(game, event.subject)


def is_for_cases_by_name(game: Game, remedy: str) -> bool:
    """A remedy that has since been renamed or deleted may have been."""
    number = number_of(game.remedies, remedy)
    return number is None or is_for_cases(game.remedy(number))


def own_roll(roll: Roll) -> str:
    """No bonus or DC: a hidden case can lower the one, and in Pathfinder a poison's bleed has the poison's DC."""
    if roll.kind == "pool":
        return words.count(roll.total, "hit")
    result = (roll.result or "done").replace("_", " ")
    if roll.faces:
        return f"rolled {roll.natural}, {result}"
    return result


def _treated(known: Knowledge, event: e.Treated) -> str:
    action = ACTIONS[event.action]
    healer = known.tag(event.who)
    # A diagnosis reads as Examine and shows no roll, so that it says nothing of whether there is a case (K3).
    if action.diagnoses:
        return f"{healer.name} examines {_patients(known, event)}."
    if _gives_a_case_away(known, event):
        return ""
    is_blind = is_for_an_unknown_case(known, event)
    if is_blind and not action.goes_by_its_subject:
        return f"{healer.name} tends to {_patients(known, event)}."

    by_me = event.who.number == known.me.number and not event.by_the_gm
    told = replace(event, who=healer, patients=_patients_as_told(known, event), group="")
    if isinstance(known.game.rules.actions[event.action], CaseAction):
        told.subject = known.case_names[event.cases[0]]
    elif action.studies:
        told.subject = ""
    elif not by_me and _is_of_a_remedy(event) and (is_blind or not known.may_read(event.subject)):
        told.subject, told.rank = A_REMEDY, None

    # The doses of a group share one line, which has no room for their rolls.
    if event.group:
        return f"{doing(told)}. {_what_came_of_the_doses(known, event)}".strip()
    if by_me and event.roll and not (is_blind or event.secret):
        return f"{doing(told)}: {own_roll(event.roll)}."
    return f"{doing(told)}."


def _gives_a_case_away(known: Knowledge, event: e.Treated) -> bool:
    if event.action != "use_power":
        return False
    power = number_of(known.game.library.powers, event.subject)
    patients = [known.people[tag.number] for tag in event.patients if tag.number in known.people]
    return any(known.gives_a_case_away(power, patient) for patient in patients)


def _what_came_of_the_doses(known: Knowledge, event: e.Treated) -> str:
    """What anyone could see in a shown town."""
    recovered = known.towns.recoveries[name_key(event.group), event.time]
    if recovered == 1:
        return "One of the sick is well again."
    if recovered:
        return f"{recovered:,} of the sick are well again."
    if towns.is_shown(known.game, event.group) and is_for_cases_by_name(known.game, event.subject):
        return "None of the sick is well again."
    return ""


def _is_of_a_remedy(event: e.Treated) -> bool:
    """Its use, or its brewing."""
    return ACTIONS[event.action].goes_by_its_subject or not event.patients


def _patients_as_told(known: Knowledge, event: e.OfTreatment) -> list[Tag]:
    """Those whom they can't see are counted, or are the people of a shown town."""
    seen = [known.tag(tag) for tag in event.patients if tag.number in known.people]
    unseen = len(event.patients) - len(seen)
    if event.group and not seen:
        if towns.is_shown(known.game, event.group):
            return [Tag(0, f"people of {event.group}")]
        return [Tag(0, "some people")]
    if unseen == 1:
        seen += [known.tag(tag) for tag in event.patients if tag.number not in known.people]
    elif unseen and seen:
        seen.append(Tag(0, f"{unseen:,} others"))
    elif unseen:
        seen.append(Tag(0, f"{unseen:,} people"))
    return seen


def _began(known: Knowledge, event: e.TreatmentBegan) -> str:
    healer = known.tag(event.who).name
    if event.patients or event.group:
        return f"{healer} starts to work on {_patients(known, event)}."
    return f"{healer} sets to work."


def _dropped(known: Knowledge, event: e.TreatmentDropped) -> str:
    healer = known.tag(event.who).name
    if event.patients or event.group:
        return f"{healer} stops work on {_patients(known, event)}."
    return f"{healer} stops work."


def _patients(known: Knowledge, event: e.OfTreatment) -> str:
    if event.patients == [event.who]:
        return "themselves"
    return listed(tag.name for tag in _patients_as_told(known, event))


LINES: dict[type, Callable[[Knowledge, Any], str]] = {
    e.Treated: _treated,
    e.TreatmentBegan: _began,
    e.TreatmentDropped: _dropped,
}
