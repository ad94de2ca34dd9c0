"""How the real game could do what a player asked for. These options hold secrets."""

from dataclasses import replace
from typing import Any

from patients.models.players import PlayerRequest
from rules.care import advice, group_doses, switches, treatments
from rules.care.advice import Option
from rules.care.on_cases import CaseAction
from rules.care.remedy_effects import Dose
from rules.care.visit import Visit
from rules.cases import diagnosis, towns
from rules.game import Game
from rules.state import Character, Treatment

QUESTION_DC = 15  # for lore that is no ailment's


def options(game: Game, healer: Character, patient: Character | None, request: PlayerRequest) -> list[Option]:
    """One for each case that it could be for."""
    action = game.rules.actions[request.action]
    asked = replace(action.aimed_at(request.subject), **request.picks)
    if not _still_exists(game, asked):
        return []
    if patient is None and action.diagnoses:
        return _one_of_the_sick(game, healer, asked)
    if patient is None:
        return [advice.weigh(_without_a_patient(game, healer, asked))]
    if action.takes_no_patient:
        questions = [action.aimed_at(case.ailment) for case in patient.cases]
        questions.append(Treatment(action.name, dc=QUESTION_DC))
        return [advice.weigh(Visit(game, healer, [], question)) for question in questions]
    if healer.full_hour and action.follow_up(game, healer):
        going_on = Treatment(action.name, healing=dict(healer.full_hour.healing))
        return [advice.weigh(Visit(game, healer, _still_here(game, healer.full_hour.patients), going_on))]

    patients = [patient, *_still_here(game, asked.patients)]
    found = [_best(visit) for visit in _aimed(Visit(game, healer, patients, asked))]
    if found and "skill" in action.asks and healer.spiritual_awareness and game.rules.has("spiritual_awareness"):
        found.append(advice.weigh(found[0].visit.but(skill="spiritual_awareness")))
    return found


def command(option: Option) -> dict[str, Any]:
    """It only starts a treatment that takes time: the clock is the GM's."""
    action = option.visit.action
    fields = action.command(option.visit)
    if not (action.by_itself or action.during):
        fields.pop("patients", None)
    return fields | {"wait": False, "override": option.overridable}


def is_only_futile(option: Option) -> bool:
    """Whether all that is against it is that it would do nothing, which may be an unknown case's doing."""
    visit = option.visit
    if not option.overridable or not visit.patients or visit.patient.dead:
        return False
    futile = []
    for refusal in visit.action.patient_obstacles(visit, visit.patient):
        if refusal.code == "not_applicable":
            futile.append(refusal.message)
    return all(refusal.message in futile for refusal in treatments.obstacles(visit))


def _still_exists(game: Game, asked: Treatment) -> bool:
    """The GM may have undone or deleted the library's entry that it is about."""
    if asked.ailment is not None and asked.ailment not in game.library.ailments:
        return False
    if asked.injury is not None and asked.injury not in game.library.injuries:
        return False
    return asked.power is None or game.rules.actions[asked.action].is_sound(game, asked)


def _still_here(game: Game, numbers: list[int]) -> list[Character]:
    return list(filter(None, map(game.cast.get, numbers)))


def _without_a_patient(game: Game, healer: Character, asked: Treatment) -> Visit:
    visit = Visit(game, healer, [], asked)
    if asked.group:
        visit.patients = group_doses.paid_for(visit, group_doses.in_need(visit, game.cast.group(asked.group)))
    return visit


def _one_of_the_sick(game: Game, healer: Character, asked: Treatment) -> list[Option]:
    """Of a town. One from whom there is something to learn comes first, and of those one not yet diagnosed."""
    examination = replace(asked, group="")
    visits = []
    for member in game.cast.group(asked.group):
        if member.in_play and towns.shows_symptoms(game, member):
            visits.append(Visit(game, healer, [member], examination))
    if not visits:
        return []

    def least_to_learn(visit: Visit) -> tuple[bool, bool]:
        has_names = all(case.believed_by(healer.number) for case in visit.patient.cases)
        return visit.action.is_moot(visit), has_names

    return [advice.weigh(min(visits, key=least_to_learn))]


def _aimed(visit: Visit) -> list[Visit]:
    """The visit, once for each case or condition that the GM could take it to be for."""
    if isinstance(visit.action, CaseAction):
        return _for_each_case(visit, visit.action)
    if not visit.action.is_held:
        return [visit]
    dose = Dose(visit, visit.game.remedy(visit.treatment.power or 0), visit.patient)
    aims = dose.aims()
    if len(aims) > 1:
        return [replace(visit, treatment=aim) for aim in aims]
    cases = dose.cases()
    if cases:
        return [visit.but(ailment=cases[0].ailment)]
    return [visit]


def _for_each_case(visit: Visit, action: CaseAction) -> list[Visit]:
    """A mistaken player asks by the false ailment, and gets what would treat that one (M2)."""
    game, asked = visit.game, visit.treatment.ailment
    visits = []
    for case in visit.patient.cases:
        believed = diagnosis.believed_ailment(game, case, visit.healer)
        if asked is None:
            fits = action.takes(believed) or action.takes(game.ailment(case))
        else:
            fits = asked == case.believed_by(visit.healer.number) and action.takes(believed)
        if fits:
            visits.append(visit.but(ailment=case.ailment))
    return visits


def _best(visit: Visit) -> Option:
    """At the player's DC if they chose one, and then with whichever harmless feats give the best chance."""
    if visit.treatment.dc is None:
        return advice.suggested_way(visit)
    weighed = []
    for variant in advice.variants(visit, barred=switches.harmful()):
        if variant.treatment.dc == visit.treatment.dc:
            weighed.append(advice.weigh(variant))
    if not weighed:
        return advice.weigh(visit)
    return max(weighed, key=lambda option: option.odds.success if option.odds else 0)
