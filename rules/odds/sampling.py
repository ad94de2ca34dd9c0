"""A prognosis from many runs of the real engine, for what is too tangled to sum."""

from bisect import bisect_right
from collections import Counter
from operator import itemgetter

from rules.clock.running import Clock
from rules.game import Game
from rules.odds.care import Care
from rules.odds.copies import in_doubt, trial
from rules.odds.outlook import MOST_MOMENTS, SHOWN, Effort, Moment, Prognosis
from rules.state import Character
from rules.time.durations import LONGEST, WEEK

FEWEST_RUNS = 10
DEAD = -1  # in place of their health
# Left alone for ever, an undressed injury would kill almost anyone in the end, which would say nothing.
FESTERING_FOLLOWED = 2 * WEEK
_DICE_AN_INSTANT = 5000  # rolling this many takes as long as an instant does


class _Run:
    """One future of the patient, played with its own dice."""

    def __init__(self, game: Game, number: int, care: Care | None) -> None:
        self.game = game
        self.patient = game.cast.at_hand[number]
        self.care = care
        self.festering_ends = game.time + FESTERING_FOLLOWED
        self.clock = Clock(game, game.time + LONGEST, ())
        self.changes = [(game.time, self.patient.health)]
        self.work = 1

    def settle(self, most_work: int) -> None:
        """Plays on until nothing more can hurt them."""
        while in_doubt(self.patient) and self.work < most_work and self.game.time < self.clock.end:
            next_chance = None
            if self.care:
                next_chance = self.care.give(self.game, self.patient)
                self.work += 1
            self._step(next_chance)

    def convalesce(self, until: int) -> None:
        """Plays their slow healing, so that every run covers the same time."""
        for _ in range(MOST_MOMENTS):
            if self.game.time >= until or self.patient.dead or not self.patient.hurt:
                return
            self._step(until)

    def health_at(self, time: int) -> int:
        return self.changes[bisect_right(self.changes, time, key=itemgetter(0)) - 1][1]

    def _step(self, limit: int | None) -> None:
        game, patient = self.game, self.patient
        self._note()
        self.clock.step(limit)
        self._note()
        pools = (int(roll.dice.partition("d")[0]) for roll in game.dice.rolls if roll.kind == "pool")
        self.work += 1 + sum(pools) // _DICE_AN_INSTANT + len(patient.cases) // 2
        game.events.clear()
        for injury in patient.injuries:
            if injury.festers_at is not None and injury.festers_at > self.festering_ends:
                injury.festers_at = None
        game.dice.rolls.clear()

    def _note(self) -> None:
        health = DEAD if self.patient.dead else self.patient.health
        if health != self.changes[-1][1]:
            self.changes.append((self.game.time, health))


def sampled(
    game: Game, people: list[Character], effort: Effort, care: Care | None = None, until: int | None = None
) -> Prognosis:
    """The first of `people` is the patient. The course is given up to `until`, or else for as long as it matters."""
    runs: list[_Run] = []
    work = 0
    while len(runs) < effort.runs and work < effort.instants:
        run = _Run(trial(game, people, len(runs)), people[0].number, care)
        run.settle(effort.instants // FEWEST_RUNS)
        runs.append(run)
        work += run.work
    death = sum(run.patient.dead for run in runs) / len(runs)
    unfinished = sum(in_doubt(run.patient) for run in runs) / len(runs)
    if until is None:
        until = sorted(run.game.time for run in runs)[int(SHOWN * len(runs))]
    for run in runs:
        run.convalesce(until)
    return Prognosis(death, [_moment(runs, time) for time in _times(runs, game.time, until)], len(runs), unfinished)


def _times(runs: list[_Run], now: int, until: int) -> list[int]:
    """When health changed in any run, or even steps if that is too often."""
    times = {now, until}
    for run in runs:
        times.update(time for time, _ in run.changes if time < until)
    if len(times) > MOST_MOMENTS:
        times = {now + (until - now) * step // (MOST_MOMENTS - 1) for step in range(MOST_MOMENTS)}
    return sorted(times)


def _moment(runs: list[_Run], time: int) -> Moment:
    counts = Counter(run.health_at(time) for run in runs)
    dead = counts.pop(DEAD, 0)
    return Moment(time, {health: count / len(runs) for health, count in counts.items()}, dead / len(runs))
