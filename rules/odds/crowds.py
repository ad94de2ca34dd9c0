"""What playing a whole group's future takes: members who stand for others, and a clock that runs for weeks."""

from bisect import bisect
from collections.abc import Hashable, Iterable
from dataclasses import replace
from itertools import accumulate
from random import Random

from rules import chances
from rules.clock.running import Clock
from rules.dice.source import DiceSource
from rules.game import Game
from rules.odds.copies import copied, game_of
from rules.settings import Settings
from rules.state import Character

MOST_PLAYED = 50  # a larger group is played by this many of its members, who stand for the rest
MOST_WORK = 25_000  # rolls and instants, after which a run stops short

Weights = dict[int, float]  # for how many members each of those who are played counts, by their number

_DECK = 32  # so many pools of one size share out the luck between them
_EVENED_FROM = 1.5  # members for each stand-in


class _EvenDice(DiceSource):
    """Shares good and bad luck out evenly among the pools of one instant. Any one roll still has its true chances.

    In a large group luck evens out by itself. Among a few stand-ins with free dice it wouldn't, and the runs would
    differ far more than the group's real futures do.
    """

    def __init__(self, seed: str, settings: Settings) -> None:
        super().__init__(seed)
        self._settings = settings
        self._random = Random(seed).random
        self._decks: dict[int, list[int]] = {}  # by the size of pool: the ranks of luck that are still to be dealt
        self._at_most: dict[int, list[float]] = {}  # and the chance of each number of hits or fewer

    def draw(self, count: int, sides: int) -> list[int]:
        if sides != self._settings.pool_sides:
            return super().draw(count, sides)
        random, hit_on = self._random, self._settings.hit_on
        hits = self._deal_hits(count)
        faces = []
        for _ in range(hits):
            faces.append(hit_on + int(random() * (sides + 1 - hit_on)))
        for _ in range(count - hits):
            faces.append(1 + int(random() * (hit_on - 1)))
        return faces

    def gather_decks(self) -> None:
        """Between instants, so that one patient's bad day doesn't make their next one better."""
        self._decks.clear()

    def _deal_hits(self, count: int) -> int:
        deck = self._decks.get(count)
        if not deck:
            deck = self._decks[count] = list(range(_DECK))
        if count not in self._at_most:
            self._at_most[count] = list(accumulate(chances.hits(count, self._settings)))
        rank = deck.pop(int(self._random() * len(deck)))
        luck = (rank + self._random()) / _DECK
        return min(count, bisect(self._at_most[count], luck))


def trial_of(game: Game, people: Iterable[Character], weights: Weights, run: int, with_penalties: bool) -> Game:
    """One of many runs, on copies. The same run has the same dice, so a page that is loaded again shows the same.

    Wound penalties take nearly half of an outbreak's rolls, and change nothing but a healer's pools.
    """
    seed = f"an outbreak's run {run}"
    dice = DiceSource(seed)
    if sum(weights.values()) > _EVENED_FROM * len(weights):
        dice = _EvenDice(seed, game.settings)
    trial = game_of(game, copied(people), dice)
    if with_penalties:
        return trial
    return replace(trial, settings=game.settings.model_copy(update={"wound_penalties": "off"}))


def stand_ins(alike: dict[Hashable, list[Character]], run: int) -> Weights:
    """Who is played. Each sort of member is stood for by some of that sort, and each run takes others."""
    size = max(MOST_PLAYED, sum(map(len, alike.values())))
    weights = {}
    for members in alike.values():
        count = -(-len(members) * MOST_PLAYED // size)  # rounded up, so that no sort is left out
        for place in range(count):
            stand_in = members[(run + place * len(members) // count) % len(members)]
            weights[stand_in.number] = len(members) / count
    return weights


def play_until(clock: Clock, time: int) -> bool:
    """Runs the clock on, and keeps nothing of what happened. Says False if it stopped short, for too much work."""
    game = clock.game
    while game.time < time:
        if game.work > MOST_WORK:
            return False
        clock.step(time)
        game.work += len(game.dice.rolls)
        game.dice.rolls.clear()
        game.events.clear()
        if isinstance(game.dice, _EvenDice):
            game.dice.gather_decks()
    return True
