"""The ways in which the real game could do what a player asked for. These hold secrets."""

from dataclasses import replace
from typing import Any

from rules.care import advice, treatments
from rules.care.action import Visit
from rules.care.on_cases import CaseAction
from rules.care.remedy_effects import Dose
from rules.commands.healers import as_command
from rules.game import Game
from rules.state import Character, Treatment

QUESTION_DC = 15  # for lore that is no ailment's


def of(
    game: Game, healer: Character, patient: Character, name: str, subject: int, picks: dict[str, Any]
) -> list[advice.Option]:
    """One for each case that it could be for."""
    action = game.rules.actions[name]
    asked = replace(action.aimed_at(subject), **picks)
    if not _still_exists(game, asked):
        return []
    if action.takes_no_patient:
        about = [*(action.aimed_at(case.ailment) for case in patient.cases), Treatment(name, dc=QUESTION_DC)]
        return [advice.weigh(Visit(game, healer, [], way)) for way in about]
    if action.follow_up(game, healer) and (earlier := healer.full_hour):
        patients = [one for number in earlier.patients if (one := game.cast.get(number))]
        return [advice.weigh(Visit(game, healer, patients, Treatment(name, healing=dict(earlier.healing))))]
    others = [one for number in asked.patients if (one := game.cast.get(number))]
    found = [_best(visit) for visit in _aimed(Visit(game, healer, [patient, *others], asked))]
    if "skill" in action.asks and healer.spiritual_awareness and game.rules.has("spiritual_awareness"):
        visit = found[0].visit
        found.append(advice.weigh(replace(visit, treatment=replace(visit.treatment, skill="spiritual_awareness"))))
    return found


def command(option: advice.Option) -> dict[str, Any]:
    """It only starts a treatment that takes time: the clock is the GM's."""
    fields, action = as_command(option.visit), option.visit.action
    if not (action.by_itself or action.during):
        fields.pop("patients", None)
    return fields | {"wait": False, "override": option.overridable}


def is_only_futile(option: advice.Option) -> bool:
    """Whether all that is against it is that it would do nothing, which may be an unknown case's doing."""
    visit = option.visit
    if not option.overridable or visit.patient.dead:
        return False
    futile = [
        one.message for one in visit.action.patient_obstacles(visit, visit.patient) if one.code == "not_applicable"
    ]
    return all(refusal.message in futile for refusal in treatments.obstacles(visit))


def _still_exists(game: Game, asked: Treatment) -> bool:
    if asked.ailment is not None and asked.ailment not in game.library.ailments:
        return False
    return asked.power is None or game.rules.actions[asked.action].is_sound(game, asked)


def _aimed(visit: Visit) -> list[Visit]:
    game, action, asked = visit.game, visit.action, visit.treatment
    ways = [asked]
    if isinstance(action, CaseAction):
        treatable = (case.ailment for case in visit.patient.cases if action.takes(game.ailment(case)))
        ways = [replace(asked, ailment=ailment) for ailment in treatable if asked.ailment in (None, ailment)]
    elif asked.power is not None and asked.power not in game.library.powers:
        dose = Dose(visit, game.remedy(asked.power), visit.patient)
        aims = dose.choices() or [(case.ailment, asked.choice) for case in dose.cases()[:1]]
        ways = [replace(asked, ailment=ailment, choice=choice or asked.choice) for ailment, choice in aims] or ways
    return [replace(visit, treatment=way) for way in ways]


def _best(visit: Visit) -> advice.Option:
    """At the player's DC if they chose one, and then with Assurance only where it is sure to succeed."""
    if visit.treatment.dc is None:
        return advice.suggested_way(visit)
    safe = (way for way in visit.action.ways(visit) if way.dc == visit.treatment.dc and not way.risky_surgery)
    options = [advice.weigh(replace(visit, treatment=way)) for way in safe] or [advice.weigh(visit)]
    return max(options, key=lambda option: option.odds.success if option.odds else 0)
