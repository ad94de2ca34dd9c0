"""What a player is told of cases. Events hold the true name, and a player reads only the one that they believe."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from patients.player.knowledge import Knowledge
from patients.wording import words
from patients.wording.sentences import sentence
from rules import events as e
from rules.values.fields import listed


def _step_of_its_course(known: Knowledge, event: e.OfCase) -> str:
    if not known.follows_the_course(event.case.number):
        return ""
    return sentence(event)


def _stage(known: Knowledge, event: e.StageEntered) -> str:
    """A stage's text is the GM's."""
    return _step_of_its_course(known, replace(event, text=""))


def _ended(known: Knowledge, event: e.CaseEnded) -> str:
    """Where a diagnosis could be wrong they aren't told how it ended, which might not fit the false ailment."""
    number = event.case.number
    if event.how == "died":
        return ""
    if number not in known.case_names:
        return _symptoms_gone(known, event)
    if known.follows_the_course(number) and event.how != "ended":
        return sentence(event)
    return f"{event.who.name} no longer has {known.case_names[number]}."


def _symptoms_gone(known: Knowledge, event: e.CaseEnded) -> str:
    """Of an unknown case they see only that its symptoms are gone, and not how."""
    patient = known.people.get(event.who.number)
    if not patient:
        return ""
    for case in patient.past_cases:
        if case.number == event.case.number and case.shown and not case.hidden:
            _, last_symptoms = case.shown[-1]
            if last_symptoms:
                return f"{event.who.name} no longer shows {listed(last_symptoms)}."
    return ""


def _cure_advanced(known: Knowledge, event: e.CureAdvanced) -> str:
    """Only hits toward what they believe it to be."""
    believed = known.case_names.get(event.case.number)
    if not believed or event.in_vain != (believed != event.case.name):
        return ""
    return f"The cure stands at {words.cure(event.hits, event.needed)}."


def _symptoms(known: Knowledge, event: e.SymptomsChanged) -> str:
    number = event.case.number
    was_hidden = event.hidden and number not in known.case_names
    if was_hidden or number in known.hidden_case_numbers or not event.symptoms:
        return ""
    return sentence(replace(event, hidden=False))


def _diagnosed(known: Knowledge, event: e.Diagnosed) -> str:
    if event.healer.number != known.me.number:
        return ""
    return diagnosis(known, event)


def diagnosis(known: Knowledge, event: e.Diagnosed) -> str:
    """A wrong one in the very words of a right one."""
    healer = known.tag(event.healer).name
    patient = known.tag(event.who).name
    ailment = event.mistaken_for or event.case.name
    if event.who.number == event.healer.number:
        found = f"they have {ailment}"
    else:
        found = f"{patient} has {ailment}"
    if event.told_by:
        return f"{known.tag(event.told_by).name} tells {healer} that {found}."
    return f"{healer} finds that {found}."


def _clue(known: Knowledge, event: e.ClueLearned) -> str:
    """Exactly as typed, and with no ailment's name (M1)."""
    if event.who.number != known.me.number:
        return ""
    if event.told_by:
        return f"{known.tag(event.told_by).name} tells {event.who.name} a clue: “{event.text}”"
    return f"{event.who.name} finds a clue: “{event.text}”"


LINES: dict[type, Callable[[Knowledge, Any], str]] = {
    **dict.fromkeys((e.MortalityRolled, e.RollSkipped, e.Saved, e.TookHold, e.HelpHeld), _step_of_its_course),
    e.StageEntered: _stage,
    e.CaseEnded: _ended,
    e.CureAdvanced: _cure_advanced,
    e.SymptomsChanged: _symptoms,
    e.Diagnosed: _diagnosed,
    e.ClueLearned: _clue,
}
