"""Summing a future through the real engine: it plays each instant once for every way that the dice can fall."""

import pickle
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from rules import chances
from rules.body.dying import Blow
from rules.clock.running import Clock
from rules.dice.checks import SUCCESSES, Check, Checks, Pool
from rules.dice.expressions import Expression
from rules.dice.source import Asked, DiceSource, Whole
from rules.game import Game
from rules.odds import pool_sum
from rules.odds.copies import game_of, in_doubt
from rules.odds.outlook import SHOWN, SUMS_A_STEP, Allowance, Effort, Moment, Prognosis, TooMuchWork
from rules.state import Character
from rules.timers import next_due

NEGLIGIBLE = 1e-12
_MOST_TO_SUM = 200_000  # one roll's own sum, in additions
_SAVES_WITH_NO_END = 10  # a case that only saves can end is followed for at least this many

Way = tuple[Whole, float]  # one outcome of a roll, and its chance
Future = tuple[Character, float]  # how the patient may be, and its chance


def summed(game: Game, patient: Character, at_least_until: int, effort: Effort) -> Prognosis:
    """Goes on until nothing is in doubt, or until only pool cases are left, which have a quicker sum."""
    work = Allowance(effort.branches)
    futures = {"": (patient, 1.0)}
    dead = 0.0
    course = [Moment(game.time, {patient.health: 1.0}, 0.0)]
    while futures:
        living = list(futures.values())
        summable = [future for future in living if pool_sum.can_sum(game, future[0])]
        if summable and _chance(living) - _chance(summable) < NEGLIGIBLE:
            course += pool_sum.course(game, summable, dead, Allowance(effort.sums, SUMS_A_STEP))
            return Prognosis(course[-1].dead, course)
        dues = [next_due(future) for future, _ in living]
        time = min((due for due in dues if due is not None), default=None)
        doubt = _chance([future for future in living if in_doubt(future[0])])
        if time is None or (time > at_least_until and doubt < NEGLIGIBLE):
            break
        left_before, played = work.left, dues.count(time)
        dead += _play_instant(game, futures, time, work, effort.negligible)
        # A sum that can't be finished is given up early, since the sample that replaces it takes time too.
        work_a_save = (left_before - work.left) / played
        saves = sum(_saves_to_come(game, future, time) for future, _ in futures.values())
        if work_a_save * saves > work.left:
            raise TooMuchWork
        if time <= at_least_until or doubt > 1 - SHOWN:
            course.append(_moment(futures, time, dead))
    return Prognosis(dead, course)


def _play_instant(game: Game, futures: dict[str, Future], time: int, work: Allowance, negligible: float) -> float:
    """Replaces each future that has something due by those that it leads to, and gives the chance of dying now."""
    work.spend(1 + len(futures) // 10)
    dead = 0.0
    due = [key for key, (future, _) in futures.items() if next_due(future) == time]
    left_at_first = work.left
    for played, (before, chance) in enumerate([futures.pop(key) for key in due]):
        # If the rest would cost what the first few did, there is no use in going on.
        if played >= 3 and (left_at_first - work.left) / played * (len(due) - played) > work.left:
            raise TooMuchWork
        for after, share in _play_every_way(game, before, time, work):
            if after.dead:
                dead += chance * share
            else:
                key = repr(_forget_the_past(after))
                _, so_far = futures.get(key, (after, 0.0))
                futures[key] = after, so_far + chance * share
    for key, (_, chance) in list(futures.items()):
        if chance <= negligible:
            del futures[key]
    return dead


def _saves_to_come(game: Game, patient: Character, time: int) -> int:
    """About how many more saves their longest case can ask for."""
    most = 0
    for case in patient.cases:
        if case.due is None or case.due <= time or case.onset or not game.ailment(case).has_save:
            continue
        if case.ends is None:
            return _SAVES_WITH_NO_END
        most = max(most, (case.ends - time - 1) // (case.due - time))
    return min(most, _SAVES_WITH_NO_END)


def _moment(futures: dict[str, Future], time: int, dead: float) -> Moment:
    living: defaultdict[int, float] = defaultdict(float)
    for future, chance in futures.values():
        living[future.health] += chance
    return Moment(time, living, dead)


def _chance(futures: list[Future]) -> float:
    return sum(chance for _, chance in futures)


def _play_every_way(game: Game, patient: Character, time: int, work: Allowance) -> Iterator[Future]:
    frozen = pickle.dumps(patient, pickle.HIGHEST_PROTOCOL)
    untried: list[list[Way]] = [[]]
    while untried:
        work.spend(1)
        if len(untried) > work.left:
            raise TooMuchWork
        copy = pickle.loads(frozen)
        source = _EveryWay(game, copy, untried)
        Clock(game_of(game, [copy], source), time, ()).step()
        yield copy, source.chance


def _forget_the_past(patient: Character) -> Character:
    """Drops what can't change the future, so that futures which are the same from now on are played as one."""
    patient.harms = []
    patient.past_cases = []
    patient.cooldowns = []
    patient.penalty_offer = 0
    patient.spared_until = {}
    patient.immune_until = {}
    patient.last_breath = None
    return patient


class _EveryWay(DiceSource):
    """Follows one untried path of outcomes. Past its end it takes each roll's first, and leaves the rest as untried."""

    def __init__(self, game: Game, patient: Character, untried: list[list[Way]]) -> None:
        super().__init__("")
        self.chance = 1.0
        self.only_draws = False
        self._game = game
        self._patient = patient
        self._untried = untried
        self._path = untried.pop()
        self._taken = 0

    def whole(self, key: str, asked: Asked, groups: int = 1) -> Whole:
        if self._taken == len(self._path):
            first, *others = (way for way in self._ways(key.rpartition(":")[2], asked) if way[1])
            self._untried += ([*self._path, way] for way in others)
            self._path.append(first)
        outcome, chance = self._path[self._taken]
        self._taken += 1
        self.chance *= chance
        return outcome

    def _ways(self, purpose: str, asked: Asked) -> list[Way]:
        if isinstance(asked, Expression) and purpose in ("healing", "bonus", "injury"):
            return _amounts(asked, asked.most)
        if isinstance(asked, Check):
            game = self._game
            return _results(game.rules.checks, asked, game.settings.advantage, only_pass_or_fail=purpose == "flat")
        if isinstance(asked, Pool):
            if asked.dice**2 > _MOST_TO_SUM:
                raise TooMuchWork
            return [
                (Whole(hits=hits), chance) for hits, chance in enumerate(chances.hits(asked.dice, self._game.settings))
            ]
        if purpose == "duration":
            return _amounts(asked, max(1, asked.most))
        return _amounts(asked, max(1, self._as_good_as_any(asked), asked.least))

    def _as_good_as_any(self, amount: Expression) -> int:
        """The least damage that does all that more could do. Where that is hard to say, every total counts."""
        patient, game = self._patient, self._game
        shields = patient.health + patient.temp_health
        is_plain = not (patient.resistances or patient.weaknesses or patient.bleeds[1:])
        is_plain = is_plain and not any(game.ailment(case).counts_every_point for case in patient.cases)
        could_kill = game.rules.dying.kills_outright(patient, Blow(amount=amount.most, excess=amount.most - shields))
        if is_plain and not could_kill:
            return shields
        return amount.most


@lru_cache(maxsize=256)
def _results(checks: Checks, check: Check, advantage: str, only_pass_or_fail: bool) -> list[Way]:
    """One way of the dice for each result, with the chance of all that give it."""
    alike: dict[object, Way] = {}
    for total, natural, chance in chances.falls(checks.throw(check, advantage)):
        kind: object = checks.result(check, total, natural)
        if only_pass_or_fail:
            kind = kind in SUCCESSES
        way, so_far = alike.get(kind, (Whole(total, natural), 0.0))
        alike[kind] = way, so_far + chance
    return list(alike.values())


def _amounts(amount: Expression, enough: int) -> list[Way]:
    """Totals from `enough` up all come to the same, since damage stops at 0 health (H1)."""
    if sum(count for count, _ in amount.dice) * (amount.most - amount.least) > _MOST_TO_SUM:
        raise TooMuchWork
    totals: defaultdict[int, float] = defaultdict(float)
    for total, chance in chances.totals(amount):
        totals[min(total, enough, amount.most)] += chance
    return [(Whole(total), chance) for total, chance in totals.items()]
