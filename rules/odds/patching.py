"""What patching up is likely to take, in time and stocks, from runs on copies (O3)."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from rules.body.interruptions import patients_of
from rules.clock.patch_up import Plan
from rules.events import Event, Halt, RestChanged, StatusChanged, StockChanged, Treated
from rules.game import Game
from rules.odds.copies import trial
from rules.odds.outlook import spread

MOST_RUNS = 40
MOST_EVENTS = 2500  # over all the runs
Key = TypeVar("Key")


@dataclass(frozen=True, slots=True)
class Estimate:
    runs: int
    seconds: tuple[int, int, int]  # in a quick, a middling and a slow run
    halts: dict[Halt, float]  # the share of runs that stopped short, for each reason
    treatments: dict[tuple[str, str, str], float]  # how often a healer does a thing for a patient, on average
    spent: dict[tuple[str, str], float]  # of whose stock, and which
    resters: list[str]
    wounds_left: dict[str, float]
    fallen: list[str]  # who fell Dying or died in a run that stopped for it, the likeliest first


def estimate(game: Game, plan: Plan) -> Estimate:
    everyone = [*game.cast.principals(), *plan.patients, *plan.healers]
    everyone += [other for one in everyone if one.treatment for other in patients_of(game, one.treatment)]
    people = {one.number: one for one in everyone}.values()
    runs: list[Game] = []
    while len(runs) < MOST_RUNS and sum(len(run.events) for run in runs) < MOST_EVENTS:
        runs.append(run := trial(game, people, len(runs)))
        copies = run.cast.at_hand
        treated, treating = ([copies[one.number] for one in some] for some in (plan.patients, plan.healers))
        game.rules.patching.run(run, replace(plan, patients=treated, healers=treating))
    # A run that someone's fall cut short says nothing of how long the work takes.
    whole = [run for run in runs if run.halt != "dying"] or runs
    events = [event for run in whole for event in run.events]
    spent: Counter[tuple[str, str]] = Counter()
    for event in events:
        if isinstance(event, StockChanged) and event.why == "spent":
            spent[event.who.name, event.stock] -= event.by
    left = Counter({one.name: sum(run.cast.at_hand[one.number].wound_damage for run in whole) for one in plan.patients})
    return Estimate(
        len(runs),
        spread([run.time - game.time for run in whole]),
        _shares(Counter(run.halt for run in runs if run.halt), runs),
        _shares(Counter(_treatments(game, events)), whole),
        _shares(spent, whole),
        list(dict.fromkeys(one.who.name for one in events if isinstance(one, RestChanged) and one.how == "began")),
        _shares(+left, whole),
        [name for name, _ in Counter(name for run in runs for name in _fallen(run)).most_common()],
    )


def _treatments(game: Game, events: list[Event]) -> Iterator[tuple[str, str, str]]:
    for event in events:
        if isinstance(event, Treated) and (action := game.rules.actions[event.action]).heals:
            label = event.subject if action.goes_by_its_subject else action.label
            yield from ((event.who.name, label, patient.name) for patient in event.patients)


def _fallen(run: Game) -> list[str]:
    changes = (event for event in run.events if isinstance(event, StatusChanged) and run.halt == "dying")
    return [event.who.name for event in changes if event.status in ("dying", "dead") and event.time == run.time]


def _shares(counts: Counter[Key], runs: list[Game]) -> dict[Key, float]:
    return {key: count / len(runs) for key, count in counts.items()}
