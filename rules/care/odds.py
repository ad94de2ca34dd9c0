"""The odds of a healer's action (O1)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules import chances as dice
from rules.body import illness
from rules.care.action import Change, Visit
from rules.dice.checks import RESULTS, SUCCESSES, Check, Pool, Result
from rules.game import Game
from rules.state import Character

Outcome = tuple[Result, int, float]  # a result, its hits if it is a pool's, and its chance
Changes = list[tuple[Change | None, float]]  # what each outcome does to one patient, and its chance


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


def odds(visit: Visit) -> Odds:
    check, settings = visit.action.foreseen_check(visit), visit.game.settings
    outcomes: list[Outcome] = [("success", 0, 1.0)]
    expected_hits = None
    if isinstance(check, Pool):
        outcomes = [
            (check.result(n) or "failure", n, chance) for n, chance in enumerate(dice.hits(check.dice, settings))
        ]
        expected_hits = sum(hits * chance for _, hits, chance in outcomes)
    elif check:
        outcomes = [
            (result, 0, chance)
            for result, chance in dice.results(check, visit.game.rules.checks, settings).items()
            if chance
        ]
    chances = dict.fromkeys(RESULTS, 0.0)
    for result, _, chance in outcomes:
        chances[result] += chance
    changes = [
        [(visit.action.change(visit, patient, result, hits), chance) for result, hits, chance in outcomes]
        for patient in visit.patients
    ]
    each = [_effect(visit, patient, theirs) for patient, theirs in zip(visit.patients, changes, strict=True)]
    drop = max((drop for _, drop in each), default=0)
    down = (theirs for one, theirs in zip(visit.patients, changes, strict=True) if not (one.health or one.dead))
    peril = max([drop, *(_harm(visit, theirs) for theirs in down)])
    rescue = _rescue(visit, outcomes, changes[0]) if visit.patients and visit.patient.status == "dying" else 0.0
    found = Odds(chances, sum(change for change, _ in each), drop, expected_hits, rescue=rescue, peril=peril)
    if (dc := visit.action.flat_dc(visit)) is None:
        return found
    flat = dice.results(Check(dc, flat=True), visit.game.rules.checks, settings)
    passes = sum(flat[result] for result in SUCCESSES)
    if not check:  # the flat check is all there is
        return replace(found, chances=chances | {"success": passes, "failure": 1 - passes})
    return replace(found, then=passes)


def _harm(visit: Visit, changes: Changes) -> float:
    if visit.action.opening_cut(visit):
        return 1.0
    return sum(chance for change, chance in changes if change and not change.heals)


def _rescue(visit: Visit, outcomes: list[Outcome], changes: Changes) -> float:
    patient, found = visit.patient, 0.0
    can_heal = not illness.blocks_healing(visit.game, patient)
    for (result, _, _), (change, chance) in zip(outcomes, changes, strict=True):
        if result in SUCCESSES and visit.action.stabilizes(visit):
            found += chance
        elif can_heal and change and change.heals and _room(patient, change):
            totals = dice.totals(change.amount) if change.amount.least < 1 else ()
            found += chance * (1 - sum(share for total, share in totals if not total))
    return found


def _room(patient: Character, change: Change) -> int:
    return patient.wound_damage if change.kind == "wound" else patient.ailment_damage


def _effect(visit: Visit, patient: Character, changes: Changes) -> tuple[float, float]:
    """The expected change in one patient's health, and the chance that they are dropped."""
    cut = visit.action.opening_cut(visit)
    shield = patient.temp_health
    expected, drop, is_blocked = 0.0, 0.0, illness.blocks_healing(visit.game, patient)
    for depth, cut_chance in _totals(visit.game, patient, cut) if cut else ((0, 1.0),):
        lost = min(max(0, depth - shield), patient.health)
        felled = lost == patient.health > 0
        expected -= lost * cut_chance
        drop += felled * cut_chance
        if (felled and patient is visit.healer) or (cut and _cut_kills(visit.game, patient, depth - shield)):
            continue
        for change, chance in changes:
            if change:
                if change.heals and is_blocked:
                    continue
                gain, falls = _after(visit.game, change, patient, lost, max(0, shield - depth))
                expected += gain * chance * cut_chance
                drop += falls * chance * cut_chance
    return expected, drop


def _cut_kills(game: Game, patient: Character, depth: int) -> bool:
    return depth >= patient.health and game.rules.dying.would_die(game, patient)


def _totals(game: Game, patient: Character, change: Change) -> Sequence[tuple[int, float]]:
    """Damage as the patient would take it (E5)."""
    totals = dice.totals(change.amount)
    if change.heals or not (patient.immunities or patient.resistances or patient.weaknesses):
        return totals
    return [(game.rules.wounds.adjusted(patient, total, change.type).taken, chance) for total, chance in totals]


def _after(game: Game, change: Change, patient: Character, lost: int, shield: int) -> tuple[float, float]:
    totals = _totals(game, patient, change)
    if change.heals:
        room = patient.wound_damage + lost if change.kind == "wound" else patient.ailment_damage
        return sum([(total if total < room else room) * chance for total, chance in totals]), 0.0
    health = patient.health - lost
    harm = sum([min(max(0, total - shield), health) * chance for total, chance in totals])
    return -harm, sum([chance for total, chance in totals if total - shield >= health > 0])
