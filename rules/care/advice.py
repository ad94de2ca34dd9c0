"""What can be done for a patient, and who would do it best."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.care import treatments
from rules.care.action import Action, Visit
from rules.care.odds import Odds, odds
from rules.game import Game
from rules.refusal import CODES, Refusal, foremost
from rules.state import Character, Treatment

_TIE = 1e-9


@dataclass(frozen=True, slots=True)
class Option:
    visit: Visit
    refusal: Refusal | None
    overridable: bool
    odds: Odds | None  # None where the rules rule it out


def weigh(visit: Visit) -> Option:
    found = treatments.obstacles(visit)
    firm = [refusal for refusal in found if not refusal.overridable]
    ruled_out = any(refusal.code in ("invalid", "not_applicable", "untrained", "too_many") for refusal in firm)
    return Option(visit, foremost(firm or found), bool(found) and not firm, None if ruled_out else odds(visit))


def best_way(visit: Visit, deepest_cut: float = math.inf) -> Option:
    """The DC and feats with the best expected change. A tie goes to the lowest DC and the fewest feats.

    A way that can't succeed is never the best, though it risks nothing.
    """
    ways = (replace(visit, treatment=way) for way in visit.action.ways(visit))
    best, *others = (weigh(way) for way in ways if _cut(way) <= deepest_cut)
    for option in others:
        if option.odds and option.odds.success and best.odds and _worth(option.odds) > _worth(best.odds) + _TIE:
            best = option
    return best


def suggested_way(visit: Visit) -> Option:
    """The best way, but never with a cut that could drop the patient: that is for the GM to choose."""
    return best_way(visit, min((max(0, patient.health - 1) for patient in visit.patients), default=math.inf))


def best_healer(game: Game, healers: list[Character], patient: Character, treatment: Treatment) -> Option:
    """Whoever can do it now with the best odds, or else whoever is nearest to being able."""
    suited = game.rules.actions[treatment.action].healers(healers, patient, treatment) or healers
    return max((suggested_way(Visit(game, healer, [patient], treatment)) for healer in suited), key=_standing)


def treatments_for(game: Game, patient: Character) -> Iterator[Treatment]:
    """Each action that this patient's state calls for, whoever would do it."""
    for action in game.rules.actions.values():
        if not action.by_itself or action.is_off(game) or (patient.dead and not action.takes_the_dead):
            continue
        for treatment in action.candidates(game, patient):
            found = action.patient_obstacles(Visit(game, patient, [patient], treatment), patient)
            if not any(refusal.code == "not_applicable" for refusal in found):
                yield treatment


def rest_care(game: Game, patient: Character) -> Action | None:
    """The action that goes with a rest, if this patient calls for it."""
    for action in game.rules.actions.values() if not patient.dead else ():
        visit = Visit(game, patient, [patient], Treatment(action.name))
        if action.during and not action.is_off(game) and not any(action.patient_obstacles(visit, patient)):
            return action
    return None


def _cut(visit: Visit) -> int:
    cut = visit.action.opening_cut(visit)
    return cut.amount.most if cut else 0


def _worth(chances: Odds) -> float:
    return chances.expected_change or chances.success


def _standing(option: Option) -> tuple[bool, bool, bool, int, float, float, int]:
    """Skill breaks a tie, so that who is asked to examine the healthy doesn't tell the table that they are."""
    chances, nearness = option.odds, CODES.index(option.refusal.code) if option.refusal else 0
    worth, hits = (_worth(chances), chances.expected_hits or 0) if chances else (0.0, 0.0)
    skill = option.visit.game.rules.sheet.medicine_bonus(option.visit.healer)
    return not option.refusal, option.overridable, chances is not None, nearness, worth, hits, skill
