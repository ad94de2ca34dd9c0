"""Forecasting an outbreak: the real engine plays the coming weeks on copies of a group."""

from collections import defaultdict
from dataclasses import dataclass

from rules.care import orders
from rules.care.action import Visit
from rules.cases import contagion
from rules.clock.running import Clock
from rules.game import Game
from rules.odds.census import standing
from rules.odds.copies import trial
from rules.past.history import Standing
from rules.state import Character, Order, Treatment
from rules.time.durations import DAY
from rules.values.fields import name_key

RUNS = 16
MOST_PLAYED = 100  # a larger group is played by this many of its members, who stand for the rest
MOST_WORK = 25_000  # rolls and instants, after which a run stops short


@dataclass(frozen=True, slots=True)
class Measures:
    """What is done about it, beyond what is being done already."""

    precautions: int = 0  # more dice for everyone, against the vectors at large
    healer: int | None = None
    per_day: int = 0


@dataclass(frozen=True, slots=True)
class Run:
    days: list[tuple[float, float]]  # how many are sick and how many dead, from today on
    work: int


def play(game: Game, group: str, measures: Measures, days: int, number: int) -> Run:
    """One of RUNS runs. Exposures and standing orders go on as they are."""
    members = game.cast.group(group)
    weights = _stand_ins(members, number)
    healers = [one for one in game.cast.principals() if one.number == measures.healer] + game.cast.healers_at_work()
    people = {one.number: one for one in (*healers, *(member for member in members if member.number in weights))}
    run = trial(game, people.values(), number)
    share = sum(not people[played].dead for played in weights) / max(1, sum(not one.dead for one in members))
    vectors = contagion.vectors_at_large(game, members) if measures.precautions else []
    for one in run.cast.at_hand.values():
        one.groups, one.treatment = [group] if one.number in weights else [], None
        contagion.take_precautions(one, vectors, measures.precautions)
        _give_orders(run, one, group, measures, share, (number + 0.5) / RUNS)
    return _play_days(run, weights, days)


def _stand_ins(members: list[Character], run: int) -> dict[int, float]:
    """Who is played, and for how many each counts. The sick stand for the sick, and each run takes others."""
    alike: defaultdict[Standing, list[Character]] = defaultdict(list)
    for member in members:
        alike[standing(member)].append(member)
    living = max(MOST_PLAYED, len(members) - len(alike.get("dead", ())))
    weights = {}
    for name, kind in alike.items():
        count = 1 if name == "dead" else -(-len(kind) * MOST_PLAYED // living)
        for place in range(count):
            weights[kind[(run + place * len(kind) // count) % len(kind)].number] = len(kind) / count
    return weights


def _give_orders(run: Game, healer: Character, group: str, measures: Measures, share: float, rounding: float) -> None:
    """A healer sees the same share of their patients as is played. `rounding` evens out fractions over the runs."""
    per_day = {order.action: order.per_day for order in healer.orders if name_key(order.group) == name_key(group)}
    if healer.number == measures.healer:
        per_day |= {action.name: measures.per_day for action in orders.helpful(run, [])}
    for name in per_day if share < 1 else ():
        visit = Visit(run, healer, [], Treatment(name))
        if seconds := visit.action.seconds(visit):
            per_day[name] = min(per_day[name], DAY // seconds)
    exposed = any(order.exposed and name_key(order.group) == name_key(group) for order in healer.orders)
    healer.orders = [
        Order(run.new_number(), action, group, int(most * share + rounding), run.time, due=run.time, exposed=exposed)
        for action, most in per_day.items()
    ]
    if healer.orders:
        run.cast.working[healer.number] = healer


def _play_days(run: Game, weights: dict[int, float], days: int) -> Run:
    def count(wanted: Standing) -> float:
        return sum(weight for number, weight in weights.items() if standing(run.cast.at_hand[number]) == wanted)

    counts = [(count("sick"), count("dead"))]
    while len(counts) <= days:
        clock, going = Clock(run, run.time + DAY, ()), True
        while going:
            if run.work > MOST_WORK:
                return Run(counts, run.work)
            going = clock.step()
            run.work += len(run.dice.rolls)
            run.dice.rolls.clear()
            run.events.clear()
        counts.append((count("sick"), count("dead")))
    return Run(counts, run.work + len(weights) * (1 + days // 10))
