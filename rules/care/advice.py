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
_NEARLY = 0.85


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


def best_way(visit: Visit, deepest_cut: float = math.inf, careful: bool = False) -> Option:
    """The DC and feats with the best expected change. A tie goes to the lowest DC and the fewest feats.

    A way that can't succeed is never the best, though it risks nothing. Someone `careful` first seeks the likeliest
    rescue of the Dying, and the least chance of dropping a patient or of hurting one who is down.
    """
    ways = (replace(visit, treatment=way) for way in visit.action.ways(visit))
    best, *others = (weigh(way) for way in ways if _cut(way) <= deepest_cut)
    for option in others:
        if option.odds and option.odds.success and best.odds and _beats(option.odds, best.odds, careful):
            best = option
    return best


def suggested_way(visit: Visit) -> Option:
    """The careful way, and never with a cut that could drop the patient: that is for the GM to choose."""
    deepest_cut = min((max(0, patient.health - 1) for patient in visit.patients), default=math.inf)
    return best_way(visit, deepest_cut, careful=True)


def suggested_rank(visit: Visit) -> Option:
    """The lowest rank that can be paid for and does nearly all that the highest would."""
    ranks = visit.action.ranks(visit) if visit.treatment.rank is None and not visit.treatment.by_the_gm else []
    options = [suggested_way(replace(visit, treatment=replace(visit.treatment, rank=rank))) for rank in ranks]
    worths = [(option, _worth(option.odds)) for option in options if option.odds and not option.refusal]
    most = max((worth for _, worth in worths), default=0)
    return next((option for option, worth in worths if worth >= most * _NEARLY), None) or suggested_way(visit)


def best_healer(game: Game, healers: list[Character], patient: Character, treatment: Treatment) -> Option:
    """Whoever can do it now with the best odds, or else whoever is nearest to being able."""
    suited = game.rules.actions[treatment.action].givers(game, healers, patient, treatment) or healers
    return max((suggested_rank(Visit(game, healer, [patient], treatment)) for healer in suited), key=_standing)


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


def _safety(chances: Odds) -> tuple[float, float]:
    return round(chances.rescue, 9), -round(chances.peril, 9)


def _beats(one: Odds, other: Odds, careful: bool) -> bool:
    if careful and other.success and _safety(one) != _safety(other):
        return _safety(one) > _safety(other)
    return _worth(one) > _worth(other) + _TIE


def _standing(option: Option) -> tuple[float, ...]:
    """Skill breaks a tie, so that who is asked to examine the healthy doesn't tell the table that they are.

    Of equal remedies, the patient's own is used.
    """
    visit, chances = option.visit, option.odds
    nearness = CODES.index(option.refusal.code) if option.refusal else 0
    promise = (_safety(chances)[0], _worth(chances), chances.expected_hits or 0) if chances else (0.0, 0.0, 0.0)
    is_their_own = visit.action.is_held and visit.action.owner(visit) is visit.patient
    skill = visit.game.rules.sheet.medicine_bonus(visit.healer)
    return not option.refusal, option.overridable, chances is not None, nearness, *promise, is_their_own, skill
