"""The odds of a healer's action, worked out from the same methods that play it (O1)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules import chances as dice
from rules.body import illness
from rules.care.visit import HealthChange, Visit
from rules.dice.checks import RESULTS, SUCCESSES, Check, Pool, Result
from rules.game import Game
from rules.state import Character


@dataclass(frozen=True, slots=True)
class Odds:
    chances: dict[Result, float]
    expected_change: float  # in health, over all the patients
    drop: float  # the greatest chance that it takes a patient to 0 health
    expected_hits: float | None = None
    then: float = 1.0  # the chance of the flat check that a success leads to, if there is one
    rescue: float = 0.0  # the chance that the first patient, if Dying, no longer is
    peril: float = 0.0  # the greatest chance that it drops a patient, or hurts one who is down

    @property
    def success(self) -> float:
        """The chance that it does what it is for."""
        return (self.chances["critical_success"] + self.chances["success"]) * self.then


class _Outcome(NamedTuple):
    """One way that the check can go."""

    result: Result
    hits: int  # 0 unless it is a pool
    chance: float


class _Consequence(NamedTuple):
    """What one outcome does to one patient."""

    result: Result
    change: HealthChange | None
    chance: float


def odds(visit: Visit) -> Odds:
    check = visit.action.foreseen_check(visit)
    outcomes = _outcomes(visit, check)
    chances = dict.fromkeys(RESULTS, 0.0)
    for outcome in outcomes:
        chances[outcome.result] += outcome.chance
    expected_hits = None
    if isinstance(check, Pool):
        expected_hits = sum(outcome.hits * outcome.chance for outcome in outcomes)

    expected_change = drop = peril = rescue = 0.0
    for patient in visit.patients:
        consequences = [
            _Consequence(result, visit.action.change(visit, patient, result, hits), chance)
            for result, hits, chance in outcomes
        ]
        their_change, their_drop = _effect(visit, patient, consequences)
        expected_change += their_change
        drop = max(drop, their_drop)
        if not patient.health and not patient.dead:
            peril = max(peril, _chance_of_harm(visit, consequences))
        if patient is visit.patient and patient.status == "dying":
            rescue = _chance_of_rescue(visit, consequences)
    found = Odds(chances, expected_change, drop, expected_hits, rescue=rescue, peril=max(peril, drop))
    return _with_its_flat_check(visit, found, has_a_check=check is not None)


def _outcomes(visit: Visit, check: Check | Pool | None) -> list[_Outcome]:
    game = visit.game
    if check is None:
        return [_Outcome("success", 0, 1.0)]
    if isinstance(check, Pool):
        return [
            _Outcome(visit.action.pool_result(check, hits) or "failure", hits, chance)
            for hits, chance in enumerate(dice.hits(check.dice, game.settings))
        ]
    results = dice.results(check, game.rules.checks, game.settings)
    return [_Outcome(result, 0, chance) for result, chance in results.items() if chance]


def _with_its_flat_check(visit: Visit, found: Odds, has_a_check: bool) -> Odds:
    dc = visit.action.flat_dc(visit)
    if dc is None:
        return found
    flat = dice.results(Check(dc, flat=True), visit.game.rules.checks, visit.game.settings)
    passes = sum(flat[result] for result in SUCCESSES)
    if has_a_check:
        return replace(found, then=passes)
    # The flat check is all there is.
    return replace(found, chances=found.chances | {"success": passes, "failure": 1 - passes})


def _chance_of_harm(visit: Visit, consequences: list[_Consequence]) -> float:
    if visit.action.opening_cut(visit):
        return 1.0
    return sum(chance for _, change, chance in consequences if change and not change.heals)


def _chance_of_rescue(visit: Visit, consequences: list[_Consequence]) -> float:
    """The chance that the first patient is made Stable, or healed by 1 or more."""
    rescue = 0.0
    for result, change, chance in consequences:
        if result in SUCCESSES and visit.action.stabilizes(visit):
            rescue += chance
        elif change and change.heals and _room(visit.game, visit.patient, change):
            heals_nothing = 0.0
            if change.amount.least < 1:
                heals_nothing = sum(share for total, share in dice.totals(change.amount) if not total)
            rescue += chance * (1 - heals_nothing)
    return rescue


def _room(game: Game, patient: Character, healing: HealthChange) -> int:
    """A game with one kind of damage counts all of it as wounds."""
    if healing.kind not in game.rules.wounds.kinds:
        return illness.healable(game, patient, "wound")
    return illness.healable(game, patient, healing.kind)


def _effect(visit: Visit, patient: Character, consequences: list[_Consequence]) -> tuple[float, float]:
    """The expected change in one patient's health, and the chance that they are dropped."""
    game = visit.game
    cut = visit.action.opening_cut(visit)
    depths: Sequence[tuple[int, float]] = [(0, 1.0)]
    if cut:
        depths = _damage_totals(game, patient, cut)

    expected = drop = 0.0
    for depth, cut_chance in depths:
        # Temporary health takes the cut first.
        past_the_shield = max(0, depth - patient.temp_health)
        shield_left = max(0, patient.temp_health - depth)
        lost = min(past_the_shield, patient.health)
        is_felled = lost == patient.health > 0
        expected -= lost * cut_chance
        drop += is_felled * cut_chance

        # The treatment ends with the cut if that fells the healer or kills the patient.
        if is_felled and patient is visit.healer:
            continue
        if cut and depth - patient.temp_health >= patient.health and game.rules.dying.would_die(game, patient):
            continue
        for _, change, chance in consequences:
            if change is None:
                continue
            if change.heals:
                expected += _mean_healing(game, patient, change, lost) * chance * cut_chance
            else:
                harm, falls = _mean_harm(game, patient, change, patient.health - lost, shield_left)
                expected -= harm * chance * cut_chance
                drop += falls * chance * cut_chance
    return expected, drop


def _mean_healing(game: Game, patient: Character, healing: HealthChange, just_cut: int) -> float:
    room = _room(game, patient, healing)
    if just_cut and healing.kind == "wound" and not illness.blocks_healing(game, patient):
        room += just_cut
    return sum([min(total, room) * chance for total, chance in dice.totals(healing.amount)])


def _mean_harm(game: Game, patient: Character, damage: HealthChange, health: int, shield: int) -> tuple[float, float]:
    """The health that they can expect to lose, and the chance that it is all they have."""
    harm = falls = 0.0
    for total, chance in _damage_totals(game, patient, damage):
        taken = max(0, total - shield)
        harm += min(taken, health) * chance
        if taken >= health > 0:
            falls += chance
    return harm, falls


def _damage_totals(game: Game, patient: Character, damage: HealthChange) -> Sequence[tuple[int, float]]:
    """Each amount that the patient might take, after their defences (E5), with its chance."""
    totals = dice.totals(damage.amount)
    if not (patient.immunities or patient.resistances or patient.weaknesses):
        return totals
    return [(game.rules.wounds.part_taken(game, patient, total, damage.type).taken, chance) for total, chance in totals]
