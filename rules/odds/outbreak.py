"""Forecasting an outbreak: the real engine plays the coming weeks on copies of a group."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass

from rules.body import health
from rules.care import orders
from rules.care.visit import Visit
from rules.cases import contagion
from rules.clock.running import Clock
from rules.game import Game
from rules.odds import crowds
from rules.odds.census import standing
from rules.odds.crowds import Weights
from rules.state import Character, Order, Treatment
from rules.time.durations import DAY
from rules.values.names import name_key

RUNS = 16


@dataclass(frozen=True, slots=True)
class Measures:
    """What is done about it, beyond what is being done already."""

    precautions: int = 0  # more dice for everyone, against the vectors at large
    healer: int | None = None
    per_day: int = 0
    doses: float = 0  # of a remedy that ends a case. They are given each day, sickest first, while they last.


@dataclass(frozen=True, slots=True)
class Run:
    days: list[tuple[float, float]]  # how many are sick and how many dead, from today on
    work: int


def play(game: Game, group: str, measures: Measures, days: int, number: int) -> Run:
    """One of RUNS runs. Exposures and standing orders go on as they are."""
    members = game.cast.group(group)
    living = [member for member in members if not member.dead]
    alike: dict[Hashable, list[Character]] = defaultdict(list)
    for member in living:
        alike[standing(member)].append(member)
    weights = crowds.stand_ins(alike, number)

    healers = [healer for healer in game.cast.principals() if healer.number == measures.healer]
    healers += game.cast.healers_at_work()
    people = {healer.number: healer for healer in healers}
    people |= {member.number: member for member in living if member.number in weights}
    can_fall_ill = any(_can_fall_ill(healer, weights) for healer in healers)
    run = crowds.trial_of(game, people.values(), weights, number, with_penalties=can_fall_ill)

    at_large = []
    if measures.precautions:
        at_large = contagion.vectors_at_large(game, members)
    share = len(weights) / max(1, len(living))
    rounding = (number + 0.5) / RUNS  # evens out fractions of a patient over the runs
    for person in run.cast.at_hand.values():
        person.treatment = None
        person.groups = []
        if person.number in weights:
            person.groups = [group]
        contagion.take_precautions(person, at_large, measures.precautions)
        if person.orders or person.number == measures.healer:
            _give_orders(run, person, group, measures, share, rounding)
    return _play_days(run, weights, days, len(members) - len(living), measures.doses, rounding)


def _can_fall_ill(healer: Character, weights: Weights) -> bool:
    is_exposed = healer.number in weights or any(order.exposed for order in healer.orders)
    return is_exposed or bool(healer.cases or healer.exposures)


def _give_orders(run: Game, healer: Character, group: str, measures: Measures, share: float, rounding: float) -> None:
    """A healer sees the same share of their patients as is played."""
    standing_orders = [order for order in healer.orders if name_key(order.group) == name_key(group)]
    exposed = any(order.exposed for order in standing_orders)
    per_day = {order.action: order.per_day for order in standing_orders}
    if healer.number == measures.healer:
        for action in orders.helpful(run, []):
            per_day[action.name] = measures.per_day
    healer.orders = []
    for name, most in per_day.items():
        if share < 1:
            most = min(most, _most_in_a_day(run, healer, name, most))
        played = int(most * share + rounding)
        healer.orders.append(Order(run.new_number(), name, group, played, run.time, due=run.time, exposed=exposed))
    if healer.orders:
        run.cast.working[healer.number] = healer


def _most_in_a_day(run: Game, healer: Character, action: str, if_instant: int) -> int:
    visit = Visit(run, healer, [], Treatment(action))
    seconds = visit.action.seconds(visit)
    if not seconds:
        return if_instant
    return DAY // seconds


def _play_days(run: Game, weights: Weights, days: int, dead_before: int, doses: float, rounding: float) -> Run:
    members = [(run.cast.at_hand[number], weight) for number, weight in weights.items()]
    start = run.time
    clock = Clock(run, start + days * DAY, ())
    counts = [_sick_and_dead(members, dead_before)]
    for day in range(1, days + 1):
        if doses > 0:
            doses = _give_doses(run, members, doses, rounding)
        if not crowds.play_until(clock, start + day * DAY):
            return Run(counts, run.work)
        counts.append(_sick_and_dead(members, dead_before))
    return Run(counts, run.work + len(members) * (1 + days // 10))


def _sick_and_dead(members: list[tuple[Character, float]], dead_before: int) -> tuple[float, float]:
    sick, dead = 0.0, float(dead_before)
    for member, weight in members:
        if member.cases:
            sick += weight
        elif member.status == "dead":
            dead += weight
    return sick, dead


def _give_doses(run: Game, members: list[tuple[Character, float]], doses: float, rounding: float) -> float:
    """Ends one case of each who has one, the lowest health first, and says how many doses are left."""
    sick = [(member, weight) for member, weight in members if member.cases]
    for member, weight in sorted(sick, key=lambda pair: pair[0].health):
        # Someone who stands for ten takes ten doses. With four left, they get them in four runs of ten.
        if doses < weight * (1 - rounding):
            return 0
        health.end_case(run, member, member.cases[0], "cured")
        run.cast.touched.add(member.number)
        doses -= weight
    return doses
