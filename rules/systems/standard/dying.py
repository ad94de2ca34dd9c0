"""Dying, where bleeding and ailments take the place of the next check (H3)."""

from functools import lru_cache

from rules import chances
from rules.body.dying import Blow
from rules.body.recovery import RECOVERY_DC, RecoveryChecks
from rules.dice.checks import STEPS, Check, Checks
from rules.game import Game
from rules.settings import Settings
from rules.state import Character


class StandardDying(RecoveryChecks):
    def hurt_again(self, game: Game, character: Character, blow: Blow) -> None:
        if blow.slow:
            character.worsening = True
        else:
            super().hurt_again(game, character, blow)

    def chances(self, game: Game, dying: int, worsening: bool, steps: int) -> tuple[float, ...]:
        if worsening:
            dying, steps = dying + 1, steps - 1
        return _after_checks(game.rules.checks, dying, steps, game.settings.dies_at)


@lru_cache(maxsize=512)
def _after_checks(checks: Checks, dying: int, rounds: int, dead_at: int) -> tuple[float, ...]:
    moves = [
        (value, min(dead_at, max(0, value + STEPS[result])), chance)
        for value in range(1, dead_at)
        for result, chance in chances.results(Check(RECOVERY_DC + value, flat=True), checks, Settings()).items()
    ]
    found = [float(value == min(dying, dead_at)) for value in range(dead_at + 1)]
    for _ in range(rounds):
        before, found = found, [found[0], *[0.0] * (dead_at - 1), found[-1]]
        for value, after, chance in moves:
            found[after] += before[value] * chance
    return tuple(found)
