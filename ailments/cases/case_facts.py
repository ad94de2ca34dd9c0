"""Where a running case stands, in words."""

from typing import Any

from patients.wording import words
from patients.wording.forms import presenter_of
from rules.body import illness
from rules.game import Game
from rules.state import Case, Character
from rules.time import calendar
from rules.time.durations import spoken
from rules.values.fields import listed


def progress(game: Game, case: Case) -> str:
    if case.onset:
        return "Onset"
    return presenter_of(game.ailment(case)).progress(case)


def facts(game: Game, patient: Character, case: Case) -> list[tuple[str, object]]:
    """The lines of the case's top card, each with its label."""
    ailment = game.ailment(case)
    lines = _timers(game, patient, case)
    lines += presenter_of(ailment).case_facts(game, patient, case).items()
    lines.append(("Symptoms", listed(illness.symptoms(game, case)) or "None"))
    lines.append(("Conditions", listed(_conditions(game, patient, case))))
    if case.held_damage and ailment.blocks_healing == "own":
        lines.append(("Can't be healed", f"{case.held_damage:,} of the damage, until it ends"))
    lines.append(("Yours to apply", ailment.reminder))
    for healer in game.cast.healers_at_work():
        treatment = healer.treatment
        if treatment and treatment.ailment == case.ailment and patient.number in treatment.patients:
            until = calendar.moment(game.settings, treatment.ends, game.time)
            lines.append(("In hand", f"{healer.name}'s {words.action(treatment.action)}, until {until}"))
    return [(label, value) for label, value in lines if value]


def cure(game: Game, case: Case) -> dict[str, Any] | None:
    """How far its cure has come, if it is an ailment whose cure is worked toward."""
    ailment = game.ailment(case)
    needed = ailment.hits_to_cure(case)
    if needed is None:
        return None
    so_far = words.cure(case.cure_hits, needed)
    return {"curable": ailment.can_be_cured, "hits": case.cure_hits, "needed": needed, "so_far": so_far}


def knowledge(game: Game, case: Case) -> dict[str, Any]:
    """Who knows it, who is mistaken about it, and who could be told."""
    diagnosed, told = _names(game, case.diagnosed_by), _names(game, case.told)
    mistakes = []
    for mistake in case.mistakes:
        for name in _names(game, [mistake.who]):
            mistakes.append((name, game.library.ailments[mistake.ailment].name))
    listeners = []
    for character in game.cast.principals():
        if character.dead or character.foe or case.known_to(character.number):
            continue
        if not character.npc or game.rules.sheet.knows_medicine(character):
            listeners.append(character)
    return {
        "diagnosed": listed(diagnosed),
        "told": listed(told),
        "mistakes": mistakes,
        "tellers": list(dict.fromkeys([*diagnosed, *told, *(name for name, _ in mistakes)])),
        "listeners": listeners,
        "sight": _sight(case),
    }


def _sight(case: Case) -> str:
    """How much of it the players who don't know it can see."""
    if case.revealed:
        return "revealed"
    if case.hidden:
        return "hidden"
    return "symptoms"


def _names(game: Game, numbers: list[int]) -> list[str]:
    """Of those who are still in the campaign."""
    return [character.name for character in map(game.cast.get, numbers) if character]


def _timers(game: Game, patient: Character, case: Case) -> list[tuple[str, object]]:
    lines: list[tuple[str, object]] = []
    if case.onset and case.due is not None:
        lines.append(("Shows", _when(game, patient, case.due)))
    elif case.due is None or (case.ends is not None and case.ends <= case.due):
        lines.append(("Next roll", "None is due."))
    else:
        roll = presenter_of(game.ailment(case)).next_roll(game, patient, case)
        lines.append(("Next roll", f"{_when(game, patient, case.due)}: {roll}"))
    if case.ends is not None:
        lines.append(("Ends", _when(game, patient, case.ends)))
    return lines


def _conditions(game: Game, patient: Character, case: Case) -> list[str]:
    have_values = game.rules.conditions.have_values
    given = illness.conditions_given(game, patient, case)
    said = [words.condition(name, value, have_values) for name, value in given.items()]
    if case.onset:
        return said
    # Those that outlast a stage are the patient's own, so they are told at the value that they have now.
    ailment = game.ailment(case)
    for name in ailment.conditions_in(case):
        if name in ailment.lingering_conditions and illness.lingers(game, name) and patient.conditions.get(name):
            said.append(f"{words.condition(name, patient.conditions[name], have_values)} (outlasts the stage)")
    return said


def _when(game: Game, patient: Character, time: int) -> str:
    if patient.benched_at is not None:
        return f"{spoken(time - patient.benched_at)} after leaving the bench"
    return f"In {spoken(time - game.time)} ({calendar.moment(game.settings, time, game.time)})"
