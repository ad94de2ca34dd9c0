"""What playing a whole group's future takes: members who stand for others, and a clock that runs for weeks."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from random import Random

from rules.clock.running import Clock
from rules.dice.source import DiceSource
from rules.game import Game
from rules.odds.copies import copied, game_of
from rules.state import Character

MOST_PLAYED = 100  # a larger group is played by this many of its members, who stand for the rest
MOST_WORK = 25_000  # rolls and instants, after which a run stops short

Weights = dict[int, float]  # for how many members each of those who are played counts, by their number

_FACES_AT_A_TIME = 4096


class _BulkDice(DiceSource):
    """Draws faces by the thousand. A forecast's rolls are never retyped, so they needn't each have a place."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self._random = Random(seed)
        self._faces: dict[int, list[int]] = {}

    def draw(self, count: int, sides: int) -> list[int]:
        faces = self._faces.setdefault(sides, [])
        while len(faces) < count:
            faces += self._random.choices(range(1, sides + 1), k=_FACES_AT_A_TIME)
        first = len(faces) - count
        drawn = faces[first:]
        del faces[first:]
        return drawn


def trial_of(game: Game, people: Iterable[Character], run: int, with_penalties: bool) -> Game:
    """One of many runs, on copies. The same run has the same dice, so a page that is loaded again shows the same.

    Wound penalties take nearly half of an outbreak's rolls, and change nothing but a healer's pools.
    """
    trial = game_of(game, copied(people), _BulkDice(f"an outbreak's run {run}"))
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
    return True
