"""Patching up: Treat Wounds, over and over, until nobody has wound damage (O3)."""

from dataclasses import replace

from rules import advice, cooldowns, treatments
from rules.actions.base import Visit
from rules.clock import Clock
from rules.durations import DAY
from rules.events import Halt
from rules.game import Game
from rules.refusal import Refusal
from rules.state import Character, Treatment

GIVES_UP_AFTER = DAY
ACTION = "treat_wounds"
_TIE = 1e-9


def refusal(game: Game, patients: list[Character], healers: list[Character]) -> Refusal | None:
    if ACTION not in game.rules.actions:
        return Refusal("not_applicable", f"{game.rules.label} has no Treat Wounds.")
    if not _wounded(patients):
        return Refusal("not_applicable", "Nobody has wound damage.")
    if not able(game, healers):
        return Refusal("untrained", "Nobody on their feet is trained in Medicine and has healer's tools.")
    return None


def able(game: Game, healers: list[Character]) -> list[Character]:
    """Those who could Treat Wounds once they are free."""
    visits = (Visit(game, healer, [], Treatment(ACTION)) for healer in healers)
    return [visit.healer for visit in visits if all(found.code == "busy" for found in treatments.obstacles(visit))]


def patch_up(
    game: Game,
    patients: list[Character],
    healers: list[Character],
    halts: tuple[Halt, ...] = ("dying",),
    stop_at: int | None = None,
    *,
    risky_surgery: bool = True,
    within: int = GIVES_UP_AFTER,
) -> None:
    deadline = game.time + within
    clock = Clock(game, deadline if stop_at is None else max(game.time, min(deadline, stop_at)), halts)
    going = True
    while going and (wounded := _wounded(patients)):
        game.work += len(wounded) // 10
        means = [Visit(game, healer, [], Treatment(ACTION)) for healer in able(game, healers)]
        if game.time < clock.end:
            _set_to_work(means, wounded, deadline, risky_surgery)
        if (opening := _next_opening(game, means, wounded)) is None:
            break
        going = clock.step(opening)
    if not game.halt and _wounded(patients):
        game.halt = "asked" if game.time == clock.end != deadline else "gave_up"
    clock.stop()


def _wounded(patients: list[Character]) -> list[Character]:
    """The most wounded first."""
    wounded = (patient for patient in patients if patient.wound_damage and not (patient.dead or patient.benched))
    return sorted(wounded, key=lambda patient: (-patient.wound_damage, patient.number))


def _set_to_work(means: list[Visit], wounded: list[Character], deadline: int, risky_surgery: bool) -> None:
    """The fastest choose first."""
    if all(visit.healer.treatment for visit in means):
        return
    paced = [(_pace(visit, wounded, risky_surgery) if len(means) > 1 else 0.0, visit) for visit in means]
    for pace, visit in sorted(paced, key=lambda pair: -pair[0]):
        if not visit.healer.treatment and visit.game.time + visit.action.seconds(visit) <= deadline:
            faster = [other for their_pace, other in paced if their_pace > max(0, pace) + _TIE]
            _take_patients(visit, _left_by(faster, visit, wounded), risky_surgery)


def _pace(visit: Visit, wounded: list[Character], risky_surgery: bool) -> float:
    """What a healer would heal in a second if they had these patients to themselves."""
    action, odds = visit.action, advice.best_way(replace(visit, patients=wounded[:1]), risky_surgery).odds
    at_once = min(len(wounded), action.most_patients(visit))
    visits = min(at_once / action.seconds(visit), len(wounded) / max(1, action.cooldown(visit)))
    return visits * odds.expected_change if odds else 0.0


def _left_by(faster: list[Visit], visit: Visit, wounded: list[Character]) -> list[Character]:
    """Those whom no faster healer would come to while this one's cooldown ran."""
    now = visit.game.time
    until = now + visit.action.cooldown(visit)
    for other in faster:
        free = other.healer.treatment.ends if other.healer.treatment else now
        turns = max(0, -((free - until) // other.action.seconds(other))) * other.action.most_patients(other)
        theirs = [patient.number for patient in wounded if _opens(other, patient) < until][:turns]
        wounded = [patient for patient in wounded if patient.number not in theirs]
    return wounded


def _take_patients(visit: Visit, wounded: list[Character], risky_surgery: bool) -> None:
    waiting = [patient for patient in wounded if _opens(visit, patient) <= visit.game.time]
    for first in range(len(waiting)):
        patients = waiting[first : first + visit.action.most_patients(visit)]
        best = advice.best_way(replace(visit, patients=patients), risky_surgery)
        visit.game.work += 1
        if best.odds and best.odds.expected_change > _TIE:
            return treatments.start(best.visit)


def _opens(visit: Visit, patient: Character) -> int:
    held = cooldowns.blocking(visit.game, patient, visit.treatment.action, visit.healer)
    return max((cooldown.until or 0 for cooldown in held), default=0)


def _next_opening(game: Game, means: list[Visit], wounded: list[Character]) -> int | None:
    """When a healer is next free, or a patient off cooldown. None if there is nothing to wait for."""
    times = [visit.healer.treatment.ends for visit in means if visit.healer.treatment]
    times += [_opens(visit, patient) for visit in means for patient in wounded]
    return min((time for time in times if time > game.time), default=None)
