"""Patching up: whatever heals wounds, over and over, until nobody has wound damage (O3)."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.body import cooldowns, stocks
from rules.body.interruptions import drop_treatment, patients_of
from rules.care import advice, treatments
from rules.care.action import Spend, Visit
from rules.clock.running import Clock, note_halt
from rules.events import Halt, TimePassed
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
    spend: frozenset[Spend] = frozenset()  # what it may use up, and then uses first
    careful: bool = False  # the safest DC where a botch could drop a patient, or hurt one who is down

    @property
    def wounded(self) -> list[Character]:
        """The most wounded first."""
        found = (one for one in self.patients if one.wound_damage and one.in_play)
        return sorted(found, key=lambda patient: (-patient.wound_damage, patient.number))

    def in_play(self, game: Game) -> "Plan":
        """Without anyone whom a scheduled command has removed."""
        here = game.cast.at_hand
        return replace(
            self,
            patients=[one for one in self.patients if one.number in here],
            healers=[one for one in self.healers if one.number in here],
        )

    def best_way(self, visit: Visit, patients: list[Character]) -> advice.Option:
        return advice.best_way(replace(visit, patients=patients), math.inf if self.risky_surgery else 0, self.careful)

    def names(self, visit: Visit) -> bool:
        """Whether the GM has said to spend it."""
        return visit.treatment.power in self.spend or (visit.healer.number, visit.treatment.stock) in self.spend


class Patching:
    """How a rule set patches up. As it stands, with every action that says that it may be used so."""

    about = "Healers take the most wounded first, at their best DC, with any remedy that costs nothing."
    rule = "o3"

    def offered(self, game: Game) -> bool:
        """With an action that anyone could learn, or a remedy that someone holds."""
        built_in = (one for one in game.rules.actions.values() if one.patches_up and not one.goes_by_its_subject)
        return any(not action.is_off(game) for action in built_in) or bool(
            self.spendable(game, game.cast.principals(), free=True)
        )

    def spendable(self, game: Game, healers: list[Character], free: bool = False) -> list[int]:
        """The healing remedies that they hold and that it uses only if told to, or with `free`, all."""
        held = frozenset(one.remedy for healer in healers for one in healer.remedies)
        unasked = set() if free else {visit.treatment.power for visit in _candidates(game, healers, frozenset())}
        found = (visit.treatment.power for visit in _candidates(game, healers, held))
        return [number for number in dict.fromkeys(found) if number and number not in unasked]

    def stocks(self, game: Game, healers: list[Character]) -> dict[tuple[int, str], list[int]]:
        """Those that it spends only if told to and that aren't empty, by holder and name, with their remedies."""
        owned = frozenset((one.number, name) for one in healers for name in one.stocks)
        found: dict[tuple[int, str], list[int]] = {}
        for visit in _means(game, healers, owned):
            healer, name, remedy = visit.healer, visit.treatment.stock, visit.treatment.power
            if name and remedy and not stocks.by_the_clock(healer.stocks[name]):
                found.setdefault((healer.number, name), []).append(remedy)
        return found

    def at_risk(self, game: Game, plan: Plan) -> list[Character]:
        """Those for whom being careful would mean a safer first treatment."""
        bold, careful = replace(plan, careful=False), replace(plan, careful=True)
        means = _means(game, plan.healers, plan.spend)
        return [
            patient
            for patient in plan.wounded
            if any(bold.best_way(one, [patient]).odds != careful.best_way(one, [patient]).odds for one in means)
        ]

    def able(self, game: Game, healers: list[Character], spend: frozenset[Spend] = frozenset()) -> list[Character]:
        """Those who could help once they are free."""
        return [healer for healer in healers if _means(game, [healer], spend)]

    def surgeons(self, game: Game, healers: list[Character]) -> list[Character]:
        """Those who might begin with a cut."""
        cutting = (one for one in _means(game, healers, frozenset()) if "risky_surgery" in one.action.switches(one))
        return list({visit.healer.number: visit.healer for visit in cutting}.values())

    def refusal(self, game: Game, plan: Plan) -> Refusal | None:
        if not self.offered(game):
            return Refusal("not_applicable", "There is no Treat Wounds here, and nobody holds a remedy that heals.")
        if not plan.wounded:
            return Refusal("not_applicable", "Nobody has wound damage.")
        return self.lacks(game, plan)

    def lacks(self, game: Game, plan: Plan) -> Refusal | None:
        if self.able(game, plan.healers, plan.spend):
            return None
        return Refusal("untrained", "Nobody on their feet can treat wounds, or has a remedy that may be used.")

    def run(self, game: Game, plan: Plan, halts: tuple[Halt, ...] = ("dying",), stop_at: int | None = None) -> None:
        began = game.time
        self.work(game, plan, halts, stop_at)
        game.tell(TimePassed(game.time - began, game.halt))

    def work(self, game: Game, plan: Plan, halts: tuple[Halt, ...], stop_at: int | None) -> None:
        deadline, began = game.time + plan.within, game.time
        clock = Clock(game, deadline if stop_at is None else max(game.time, min(deadline, stop_at)), halts)
        going = True
        while going and (plan := plan.in_play(game)).wounded:
            game.work += len(plan.wounded) // 10
            means = _means(game, plan.healers, plan.spend)
            if instant := [visit for visit in means if not visit.action.seconds(visit)]:
                _use_at_once(game, plan, instant, halts)
                means = _means(game, plan.healers, plan.spend)
            if game.halt or not plan.wounded:
                break
            if game.time < clock.end:
                _set_to_work(plan, [visit for visit in means if visit.action.seconds(visit)], deadline)
            if (opening := _next_opening(game, means, plan.wounded)) is None:
                break
            going = clock.step(opening)
        if not plan.wounded:
            _call_off(game, plan, began)
        elif not game.halt:
            game.halt = "asked" if game.time == clock.end != deadline else "gave_up"


def _candidates(game: Game, healers: list[Character], spend: frozenset[Spend]) -> Iterator[Visit]:
    for healer in healers:
        for action in game.rules.actions.values():
            yield from (
                Visit(game, healer, [], treatment)
                for treatment in action.patch_up_treatments(game, healer, spend)
                if not treatment.power
                or (game.remedy(treatment.power).restores and game.remedy(treatment.power).heals_kind == "wound")
            )


def _means(game: Game, healers: list[Character], spend: frozenset[Spend]) -> list[Visit]:
    """What stands in the way of these passes with time."""
    visits = _candidates(game, healers, spend)
    return [visit for visit in visits if all(found.until is not None for found in treatments.obstacles(visit))]


def _use_at_once(game: Game, plan: Plan, means: list[Visit], halts: tuple[Halt, ...]) -> None:
    """Whatever takes no time: what the GM named first, and then whichever heals most."""
    while not game.halt:
        options = [option for visit in means if (option := _best_use(plan, visit, plan.wounded))]
        if not options:
            return
        game.alarms.clear()
        treatments.start(max(options, key=lambda option: _promise(plan, option)).visit)
        game.work += 10
        note_halt(game, halts)


def _promise(plan: Plan, option: advice.Option) -> tuple[bool, float]:
    return plan.names(option.visit), round(option.odds.expected_change, 6) if option.odds else 0


def _set_to_work(plan: Plan, means: list[Visit], deadline: int) -> None:
    """What the GM named comes first, and then the fastest choose."""
    if all(visit.healer.treatment for visit in means):
        return
    paced = [(_pace(plan, visit) if len(means) > 1 else 0.0, visit) for visit in means]
    for pace, visit in sorted(paced, key=lambda pair: (not plan.names(pair[1]), -pair[0])):
        if not visit.healer.treatment and visit.game.time + visit.action.seconds(visit) <= deadline:
            rivals = [
                other for theirs, other in paced if theirs > max(0, pace) + _TIE and _share_a_cooldown(other, visit)
            ]
            if option := _best_use(plan, visit, _left_by(rivals, visit, plan.wounded)):
                treatments.start(option.visit)


def _share_a_cooldown(one: Visit, other: Visit) -> bool:
    same = (one.treatment.action, one.treatment.power) == (other.treatment.action, other.treatment.power)
    return same and one.healer is not other.healer


def _call_off(game: Game, plan: Plan, began: int) -> None:
    """Treatments whose patients a remedy has healed meanwhile."""
    for healer in plan.healers:
        running = healer.treatment
        is_ours = running and running.started >= began and game.rules.actions[running.action].patches_up
        if running and is_ours and not any(patient.wound_damage for patient in patients_of(game, running)):
            drop_treatment(game, healer, "cancelled")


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


def _best_use(plan: Plan, visit: Visit, wounded: list[Character]) -> advice.Option | None:
    """On the most wounded whom it can be expected to help."""
    waiting = [] if treatments.refusal(visit) else [one for one in wounded if _opens(visit, one) <= visit.game.time]
    for first in range(len(waiting)):
        best = plan.best_way(visit, waiting[first : first + visit.action.most_patients(visit)])
        visit.game.work += 1
        if not best.refusal and best.odds and best.odds.expected_change > _TIE:
            return best
    return None


def _opens(visit: Visit, patient: Character) -> int:
    held = cooldowns.blocking(visit.game, patient, visit.treatment.action, visit.healer, power=visit.treatment.power)
    return max((cooldown.until or 0 for cooldown in held), default=0)


def _next_opening(game: Game, means: list[Visit], wounded: list[Character]) -> int | None:
    """When a healer is next free or restocked, or a patient off cooldown. None if there is nothing to wait for."""
    times = [found.until or 0 for visit in means for found in treatments.obstacles(visit)]
    times += [_opens(visit, patient) for visit in means for patient in wounded]
    return min((time for time in times if time > game.time), default=None)
