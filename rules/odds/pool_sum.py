"""The exact course of pool cases, whose rolls come at times that no die can move.

Futures that differ only in health are summed together, which is far quicker than playing each of them.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter

from rules import chances as dice
from rules.body import illness
from rules.body.modifiers import points_per_hit
from rules.cases.pool import entry, save_dice
from rules.game import Game
from rules.odds.outlook import MOST_MOMENTS, Allowance, Moment
from rules.state import Case, Character
from rules.time.durations import WEEK

NEGLIGIBLE = 1e-18
DYING_IS_OVER = 100  # rounds, after which less than NEGLIGIBLE is left of it
_OVERHEAD = 30  # what a roll or a group of futures costs, in multiplications

Blow = list[tuple[int, float]]  # each amount of damage with its chance
# When a week's healing next comes, and the wound penalties in excess of damage, which keep its weeks running.
Weeks = tuple[int | None, int]
Fall = tuple[int, int, bool]  # Dying, when its next round is due, and whether that round is a rise (H3)
STABLE: Fall = (0, 0, False)


def can_sum(game: Game, patient: Character) -> bool:
    """Whether nothing bears on their health but pool cases, the weeks' healing, and a Dying that can be summed."""
    if not patient.cases or patient.bleeds or patient.rest or patient.temp_health:
        return False
    for effect in patient.effects:
        ends_by_the_clock = not (effect.save_ending or effect.turn_ending or effect.counted_from)
        if effect.kind == "fast_healing" or "d" in effect.save_bonus or not ends_by_the_clock:
            return False
    if any(injury.festers_at is not None or injury.mends_at is not None for injury in patient.injuries):
        return False
    for case in patient.cases:
        ailment = game.ailment(case)
        # The sum knows only health, and not which case took it.
        if ailment.has_save or ailment.blocks_healing == "own":
            return False
    return game.rules.dying.chances(game, 1, False, 0) is not None


def course(game: Game, futures: list[tuple[Character, float]], dead: float, work: Allowance) -> list[Moment]:
    """Futures must share their cases and effects. A roll's moment counts those who die in the rounds after it."""
    patient = futures[0][0]
    aftermath = DYING_IS_OVER * game.settings.round_length
    schedules = [_schedule(game, case) for case in patient.cases]
    last = max(times[-1] for times in schedules)
    total = _Sum(game, patient, last + aftermath, work, dead)
    for future, chance in futures:
        total.add(future, chance)
    rolls = heapq.merge(*(_blows(game, patient, case) for case in patient.cases), key=itemgetter(0))
    moments: list[Moment] = []
    previous, count = None, 0
    for time, blows in groupby(rolls, itemgetter(0)):
        if previous is not None and count % (1 + count // MOST_MOMENTS) == 0:
            total.run_up_to(min(time, previous + aftermath))
            moments.append(total.moment(previous))
        total.run_up_to(time)
        for _, blow in blows:
            total.strike(time, blow)
        previous, count = time, count + 1
        if not (total.standing or total.fallen):
            break
    total.run_up_to(total.end)
    return [*moments, total.moment(previous or last)]


def _schedule(game: Game, case: Case) -> range:
    """The times of its rolls to come."""
    ailment = entry(game, case.ailment)
    assert case.due is not None
    interval = game.seconds(ailment.interval)
    first = case.due + interval * case.onset
    return range(first, first + interval * max(1, ailment.max_intervals - case.intervals), interval)


def _blows(game: Game, patient: Character, case: Case) -> Iterator[tuple[int, Blow]]:
    """The time of each of its rolls to come, with the damage that it may do."""
    ailment, worth = entry(game, case.ailment), points_per_hit(game, patient)
    held, skipped = illness.held(case), case.skip_next
    known: dict[tuple[int, int], Blow] = {}
    for interval, time in enumerate(_schedule(game, case), case.intervals + 1):
        if skipped:
            skipped = False
            yield time, [(0, 1.0)]
            continue
        if patient.effects:
            lasting = [effect for effect in patient.effects if effect.until is None or effect.until >= time]
            patient = replace(patient, effects=lasting)
        pools = (ailment.phase(interval).mortality, save_dice(game, patient, ailment, held))
        held = 0  # the first roll uses it up
        if pools not in known:
            known[pools] = _taken(game, patient, worth, dice.net_hits(*pools, game.settings))
        yield time, known[pools]


def _taken(game: Game, patient: Character, worth: int, nets: tuple[float, ...]) -> Blow:
    """The damage that each number of net hits comes to. The chance of none comes first."""
    amounts: defaultdict[int, float] = defaultdict(float, {0: 0.0})
    for net, chance in enumerate(nets):
        amounts[game.rules.wounds.part_taken(game, patient, net * worth, "").taken] += chance
    return list(amounts.items())


def _by_health() -> defaultdict[Weeks, defaultdict[int, float]]:
    return defaultdict(lambda: defaultdict(float))


@dataclass
class _Sum:
    """The chance of each state that the patient may be in: on their feet at some health, fallen, or dead."""

    game: Game
    patient: Character
    end: int
    work: Allowance
    dead: float

    def __post_init__(self) -> None:
        self.full = self.patient.full_health
        self.falls_dead = self.game.rules.dying.would_die(self.game, replace(self.patient, dying=0))
        self.blocked: list[range] = []  # the times at which a case lets nothing heal
        for case in self.patient.cases:
            if self.game.ailment(case).blocks_healing is True:
                since = 0
                if case.onset:
                    since = case.due or 0
                self.blocked.append(range(since, _schedule(self.game, case)[-1]))
        self.standing = _by_health()
        self.fallen: defaultdict[tuple[Weeks, Fall], float] = defaultdict(float)

    def add(self, future: Character, chance: float) -> None:
        weeks = future.healing_due, max(0, future.wound_penalties - (self.full - future.health))
        if future.health:
            self.standing[weeks][future.health] += chance
        else:
            self.fallen[weeks, (future.dying, future.dying_due or 0, future.worsening)] += chance

    def moment(self, time: int) -> Moment:
        living: defaultdict[int, float] = defaultdict(float, {0: sum(self.fallen.values())})
        for healths in self.standing.values():
            for health, chance in healths.items():
                living[health] += chance
        return Moment(time, living, self.dead)

    def strike(self, time: int, blow: Blow) -> None:
        """One Mortality roll, in every future."""
        standing, fallen = self.standing, self.fallen
        self.standing, self.fallen = _by_health(), defaultdict(float)
        self.work.spend(_OVERHEAD * (1 + len(standing) + len(fallen)) + len(blow) * sum(map(len, standing.values())))
        (_, missed), *hits = blow
        for (weeks, fall), chance in fallen.items():
            self.fallen[weeks, fall] += chance * missed
            if hits:
                self._fall(time, weeks, fall, chance * (1 - missed))
        for weeks, healths in standing.items():
            likely = [(health, chance) for health, chance in healths.items() if chance > NEGLIGIBLE]
            if not likely:
                continue
            spared = self.standing[weeks]
            for health, chance in likely:
                spared[health] += chance * missed
            if hits:
                due, excess = weeks
                if due is None:  # the weeks count from when someone unhurt gets hurt
                    due = self._week_after(time)
                self._hurt(time, due, excess, likely, hits)

    def _hurt(self, time: int, due: int, excess: int, healths: list[tuple[int, float]], hits: Blow) -> None:
        if excess:
            return self._hurt_with_penalties(time, due, excess, healths, hits)
        after, felled = self.standing[due, 0], 0.0
        for damage, odds in hits:
            for health, chance in healths:
                if health > damage:
                    after[health - damage] += chance * odds
                else:
                    felled += chance * odds
        self._fall(time, (due, 0), STABLE, felled)

    def _hurt_with_penalties(self, time: int, due: int, excess: int, healths: Blow, hits: Blow) -> None:
        settings = self.game.settings
        self.work.spend(_OVERHEAD * len(healths) * len(hits))
        for damage, odds in hits:
            for health, chance in healths:
                lost = min(damage, health)
                soaked = 1.0
                # A new penalty matters only while penalties outnumber the points of damage.
                if settings.wound_penalties == "roll" and lost <= excess:
                    self.work.spend(lost * lost)
                    soaked = dice.net_hits(lost, self.patient.physical, settings)[0]
                for gained, share in enumerate((soaked, 1 - soaked)):
                    weeks = due, max(0, excess - lost + gained)
                    if health > lost:
                        self.standing[weeks][health - lost] += chance * odds * share
                    else:
                        self._fall(time, weeks, STABLE, chance * odds * share)

    def _fall(self, time: int, weeks: Weeks, fall: Fall, chance: float) -> None:
        """Damage that leaves someone at 0 health (H2, H3)."""
        rules, (dying, due, _) = self.game.rules.dying, fall
        if self.falls_dead:
            self.dead += chance
        elif dying:
            self.fallen[weeks, (dying, due, True)] += chance
        elif chance:
            self.fallen[weeks, (1, time + rules.first_step(self.game.settings), False)] += chance

    def run_up_to(self, time: int) -> None:
        """The rounds of Dying and the weeks' healing that fall before this time."""
        waiting, self.fallen = list(self.fallen.items()), defaultdict(float)
        while waiting:
            ((due, excess), fall), chance = waiting.pop()
            assert due is not None
            for after, share in self._lie(fall, min(time, due + 1), chance):
                if due >= time:
                    self.fallen[(due, excess), after] += share
                elif after == STABLE and not self._is_blocked(due):
                    self._heal(due, excess, {0: share})
                else:
                    waiting.append((((self._week_after(due), excess), after), share))
        while True:  # one week's healing may be followed by the next
            ripe = [(due, excess) for due, excess in self.standing if due is not None and due < time]
            if not ripe:
                return
            for due, excess in ripe:
                self._heal(due, excess, self.standing.pop((due, excess)))

    def _lie(self, fall: Fall, time: int, chance: float) -> list[tuple[Fall, float]]:
        """What the rounds before this time make of someone at 0 health. It counts those who die."""
        dying, due, worsening = fall
        if chance < NEGLIGIBLE:
            return []
        if not dying or due >= time:
            return [(fall, chance)]
        length = self.game.settings.round_length
        rounds = min(DYING_IS_OVER, -((due - time) // length))
        stable, *still, dead = self.game.rules.dying.chances(self.game, dying, worsening, rounds) or ()
        self.dead += chance * dead
        going_on = [((value, due + rounds * length, False), chance * share) for value, share in enumerate(still, 1)]
        return [pair for pair in [(STABLE, chance * stable), *going_on] if pair[1] > NEGLIGIBLE]

    def _heal(self, due: int, excess: int, healths: dict[int, float]) -> None:
        """One week's healing (H7)."""
        self.work.spend(_OVERHEAD + 3 * len(healths))
        next_week, is_blocked = self._week_after(due), self._is_blocked(due)
        for health, chance in healths.items():
            left = excess
            if health == self.full or is_blocked:  # a penalty goes, and no damage with it
                left = max(0, excess - 1)
            else:
                health += 1
            if left or health < self.full:
                self.standing[next_week, left][health] += chance
            else:
                self.standing[None, 0][health] += chance

    def _is_blocked(self, time: int) -> bool:
        return any(time in span for span in self.blocked)

    def _week_after(self, time: int) -> int:
        """Timers that fall after the end are all one."""
        return min(time + WEEK, self.end)
