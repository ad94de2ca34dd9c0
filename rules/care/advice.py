"""What can be done for a patient, and who would do it best."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from rules.body import supplies
from rules.care import holdings, treatments
from rules.care.action import Action
from rules.care.odds import Odds, odds
from rules.care.remedy_use import RemedyUse
from rules.care.visit import Visit
from rules.game import Game
from rules.refusal import CODES, Refusal, foremost
from rules.state import Character, Treatment

TIE = 1e-9  # two expected changes that differ by less are the same
_NEARLY = 0.85  # a lower rank that heals this share of the highest's is the better buy
_RULES_OUT = ("invalid", "not_applicable", "untrained", "too_many")  # with such a refusal there are no odds to show


@dataclass(frozen=True, slots=True)
class Option:
    """A visit, with what stands in its way and its odds."""

    visit: Visit
    refusal: Refusal | None
    overridable: bool
    odds: Odds | None  # None where the rules rule it out


def weigh(visit: Visit) -> Option:
    obstacles = treatments.obstacles(visit)
    firm = [refusal for refusal in obstacles if not refusal.overridable]
    overridable = bool(obstacles) and not firm
    chances = None
    if not any(refusal.code in _RULES_OUT for refusal in firm):
        chances = odds(visit)
    return Option(visit, foremost(firm or obstacles), overridable, chances)


def variants(visit: Visit, barred: Collection[str] = ()) -> Iterator[Visit]:
    """Each choice of DC and switches, the lowest DC and the fewest switches first. `barred` switches stay off."""
    names = [name for name in visit.action.switches(visit) if name not in barred]
    dcs: list[int | None] = [*visit.action.dcs(visit)] or [visit.treatment.dc]
    for dc in dcs:
        for count in range(len(names) + 1):
            for chosen in combinations(names, count):
                yield visit.but(dc=dc, switches=list(chosen), healing={})


def best_way(
    visit: Visit, deepest_cut: float = math.inf, careful: bool = False, barred: Collection[str] = ()
) -> Option:
    """The DC and switches with the best expected change. A tie goes to the lowest DC and the fewest switches.

    A way that can't succeed is never the best, though it risks nothing. Someone `careful` first seeks the likeliest
    rescue of the Dying, and the least chance of dropping a patient or of hurting one who is down.
    """
    best, *others = [weigh(variant) for variant in variants(visit, barred) if _deepest_cut(variant) <= deepest_cut]
    for option in others:
        if option.odds and option.odds.success and best.odds and _beats(option.odds, best.odds, careful):
            best = option
    return best


def suggested_way(visit: Visit) -> Option:
    """The careful way, and never with a cut that could drop the patient: that is for the GM to choose."""
    safe_cut = min((max(0, patient.health - 1) for patient in visit.patients), default=math.inf)
    return best_way(visit, safe_cut, careful=True)


def suggested_rank(visit: Visit) -> Option:
    """For a remedy, the lowest rank that can be paid for and does nearly all that the highest would."""
    use = RemedyUse.of(visit)
    if use is None or visit.treatment.rank is not None or visit.treatment.by_the_gm:
        return suggested_way(visit)
    affordable: list[tuple[Option, float]] = []
    for rank in use.ranks:
        option = suggested_way(visit.but(rank=rank))
        if option.odds and not option.refusal:
            affordable.append((option, _worth(option.odds)))
    most = max((worth for _, worth in affordable), default=0)
    for option, worth in affordable:
        if worth >= most * _NEARLY:
            return option
    return suggested_way(visit)


def givers(game: Game, able: list[Character], patient: Character, treatment: Treatment) -> list[Character]:
    """Those among them who suit a treatment. Any hero can give a helpless patient the patient's own potion."""
    action = game.rules.actions[treatment.action]
    if action.is_held and holdings.in_pack(game, patient, treatment):
        return [giver for giver in able if not giver.npc or holdings.of(giver, treatment)]
    return action.healers(able, patient, treatment)


def best_healer(game: Game, healers: list[Character], patient: Character, treatment: Treatment) -> Option:
    """Whoever can do it now with the best odds, or else whoever is nearest to being able."""
    suited = givers(game, healers, patient, treatment) or healers
    options = [suggested_rank(Visit(game, healer, [patient], treatment)) for healer in suited]
    return max(options, key=_standing)


def treatments_for(game: Game, patient: Character) -> Iterator[Treatment]:
    """Each action that this patient's state calls for, whoever would do it."""
    for action in game.rules.actions.values():
        if not action.by_itself or action.is_off(game):
            continue
        if patient.dead and not action.takes_the_dead:
            continue
        for treatment in action.candidates(game, patient):
            obstacles = action.patient_obstacles(Visit(game, patient, [patient], treatment), patient)
            if not any(refusal.code == "not_applicable" for refusal in obstacles):
                yield treatment


def rest_care(game: Game, patient: Character) -> Action | None:
    """The action that goes with a rest, if this patient calls for it."""
    if patient.dead:
        return None
    for action in game.rules.actions.values():
        if not action.during or action.is_off(game):
            continue
        visit = Visit(game, patient, [patient], Treatment(action.name))
        if not any(action.patient_obstacles(visit, patient)):
            return action
    return None


def equipping(visit: Visit) -> dict[str, Any] | None:
    """The command that gives the healer the equipment and the power that they lack for this, if they lack any."""
    game, healer, action = visit.game, visit.healer, visit.action
    if visit.treatment.by_the_gm:
        return None
    fields: dict[str, Any] = {}
    missing = [thing for thing in action.equipment(visit) if not supplies.equipped(game, healer, thing)]
    if missing:
        fields["equipment"] = [*healer.equipment, *missing]
    power = action.power_needed(visit)
    if power and not supplies.holds(game, healer, power):
        fields["powers"] = [*healer.powers, power]
    if not fields:
        return None
    return {"do": "edit_character", "name": healer.name, **fields}


def _deepest_cut(visit: Visit) -> int:
    cut = visit.action.opening_cut(visit)
    if cut is None:
        return 0
    return cut.amount.most


def _worth(chances: Odds) -> float:
    """Its expected change in health or, if it changes none, its chance."""
    return chances.expected_change or chances.success


def _safety(chances: Odds) -> tuple[float, float]:
    return round(chances.rescue, 9), -round(chances.peril, 9)


def _beats(challenger: Odds, best: Odds, careful: bool) -> bool:
    if careful and best.success and _safety(challenger) != _safety(best):
        return _safety(challenger) > _safety(best)
    return _worth(challenger) > _worth(best) + TIE


def _standing(option: Option) -> tuple[float, ...]:
    """How good a choice this healer is, for `max`."""
    visit, chances = option.visit, option.odds
    # The later a refusal's code, the less there is to put right.
    nearness = 0
    if option.refusal:
        nearness = CODES.index(option.refusal.code)
    prospects = (0.0, 0.0, 0.0)
    if chances:
        prospects = (_safety(chances)[0], _worth(chances), chances.expected_hits or 0)
    # Of equal remedies, the patient's own is used.
    use = RemedyUse.of(visit)
    is_their_own = use is not None and use.owner is visit.patient
    # Skill breaks a tie, so that who is asked to examine the healthy doesn't tell the table that they are.
    skill = visit.game.rules.sheet.medicine_bonus(visit.healer)
    return not option.refusal, option.overridable, chances is not None, nearness, *prospects, is_their_own, skill
