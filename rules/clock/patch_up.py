"""Patching up: whatever heals wounds, over and over, until nobody has wound damage (O3)."""

import math
from dataclasses import dataclass, replace

from rules.body import cooldowns
from rules.care import advice, treatments
from rules.care.action import Visit
from rules.clock.running import Clock
from rules.events import Halt
from rules.game import Game
from rules.refusal import Refusal
from rules.state import Character
from rules.time.durations import DAY

GIVES_UP_AFTER = DAY
_TIE = 1e-9


@dataclass(frozen=True, slots=True)
class Plan:
    patients: list[Character]
    healers: list[Character]
    risky_surgery: bool = True  # whether a treatment may begin with a cut
    within: int = GIVES_UP_AFTER

    @property
    def wounded(self) -> list[Character]:
        """The most wounded first."""
        found = (one for one in self.patients if one.wound_damage and not (one.dead or one.benched))
        return sorted(found, key=lambda patient: (-patient.wound_damage, patient.number))

    def best_way(self, visit: Visit, patients: list[Character]) -> advice.Option:
        return advice.best_way(replace(visit, patients=patients), math.inf if self.risky_surgery else 0)


class Patching:
    """How a rule set patches up. As it stands, with every action that says that it may be used so."""

    def offered(self, game: Game) -> bool:
        return any(action.patches_up for action in game.rules.actions.values())

    def able(self, game: Game, healers: list[Character]) -> list[Character]:
        """Those who could help once they are free."""
        return [healer for healer in healers if _means(game, [healer])]

    def surgeons(self, game: Game, healers: list[Character]) -> list[Character]:
        """Those who might begin with a cut."""
        cutting = (one for one in _means(game, healers) if "risky_surgery" in one.action.switches(one))
        return list({visit.healer.number: visit.healer for visit in cutting}.values())

    def refusal(self, game: Game, plan: Plan) -> Refusal | None:
        if not self.offered(game):
            return Refusal("not_applicable", f"{game.rules.label} has no Treat Wounds.")
        if not plan.wounded:
            return Refusal("not_applicable", "Nobody has wound damage.")
        if not self.able(game, plan.healers):
            return Refusal("untrained", "Nobody on their feet is trained in Medicine and has healer's tools.")
        return None

    def run(self, game: Game, plan: Plan, halts: tuple[Halt, ...] = ("dying",), stop_at: int | None = None) -> None:
        deadline = game.time + plan.within
        clock = Clock(game, deadline if stop_at is None else max(game.time, min(deadline, stop_at)), halts)
        going = True
        while going and (wounded := plan.wounded):
            game.work += len(wounded) // 10
            means = _means(game, plan.healers)
            if game.time < clock.end:
                _set_to_work(plan, means, deadline)
            if (opening := _next_opening(game, means, plan.wounded)) is None:
                break
            going = clock.step(opening)
        if not game.halt and plan.wounded:
            game.halt = "asked" if game.time == clock.end != deadline else "gave_up"
        clock.stop()


def _means(game: Game, healers: list[Character]) -> list[Visit]:
    visits = (
        Visit(game, healer, [], treatment)
        for healer in healers
        for action in game.rules.actions.values()
        for treatment in action.means(game, healer)
    )
    return [visit for visit in visits if all(found.code == "busy" for found in treatments.obstacles(visit))]


def _set_to_work(plan: Plan, means: list[Visit], deadline: int) -> None:
    """The fastest choose first."""
    if all(visit.healer.treatment for visit in means):
        return
    paced = [(_pace(plan, visit) if len(means) > 1 else 0.0, visit) for visit in means]
    for pace, visit in sorted(paced, key=lambda pair: -pair[0]):
        if not visit.healer.treatment and visit.game.time + visit.action.seconds(visit) <= deadline:
            faster = [other for their_pace, other in paced if their_pace > max(0, pace) + _TIE]
            _take_patients(plan, visit, _left_by(faster, visit, plan.wounded))


def _pace(plan: Plan, visit: Visit) -> float:
    """What a healer would heal in a second if they had these patients to themselves."""
    wounded = plan.wounded
    action, odds = visit.action, plan.best_way(visit, wounded[:1]).odds
    at_once = min(len(wounded), action.most_patients(visit))
    visits = min(at_once / max(1, action.seconds(visit)), len(wounded) / max(1, action.cooldown(visit)))
    return visits * odds.expected_change if odds else 0.0


def _left_by(faster: list[Visit], visit: Visit, wounded: list[Character]) -> list[Character]:
    """Those whom no faster healer would come to while this one's cooldown ran."""
    now = visit.game.time
    until = now + visit.action.cooldown(visit)
    for other in faster:
        free = other.healer.treatment.ends if other.healer.treatment else now
        turns = max(0, -((free - until) // max(1, other.action.seconds(other)))) * other.action.most_patients(other)
        theirs = [patient.number for patient in wounded if _opens(other, patient) < until][:turns]
        wounded = [patient for patient in wounded if patient.number not in theirs]
    return wounded


def _take_patients(plan: Plan, visit: Visit, wounded: list[Character]) -> None:
    waiting = [patient for patient in wounded if _opens(visit, patient) <= visit.game.time]
    for first in range(len(waiting)):
        patients = waiting[first : first + visit.action.most_patients(visit)]
        best = plan.best_way(visit, patients)
        visit.game.work += 1
        if not best.refusal and best.odds and best.odds.expected_change > _TIE:
            return treatments.start(best.visit)


def _opens(visit: Visit, patient: Character) -> int:
    held = cooldowns.blocking(visit.game, patient, visit.treatment.action, visit.healer)
    return max((cooldown.until or 0 for cooldown in held), default=0)


def _next_opening(game: Game, means: list[Visit], wounded: list[Character]) -> int | None:
    """When a healer is next free, or a patient off cooldown. None if there is nothing to wait for."""
    times = [visit.healer.treatment.ends for visit in means if visit.healer.treatment]
    times += [_opens(visit, patient) for visit in means for patient in wounded]
    return min((time for time in times if time > game.time), default=None)
