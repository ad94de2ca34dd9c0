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
        if worsening:  # the first step is a rise, with no check
            dying += 1
            steps -= 1
        return _after_checks(game.rules.checks, dying, steps, game.settings.dies_at)


@lru_cache(maxsize=512)
def _after_checks(checks: Checks, dying: int, rounds: int, dead_at: int) -> tuple[float, ...]:
    """The chance of each value of Dying after so many recovery checks. 0 is Stable, and the last is dead."""
    moves = []
    for value in range(1, dead_at):
        results = chances.results(Check(RECOVERY_DC + value, flat=True), checks, Settings())
        for result, chance in results.items():
            after = min(dead_at, max(0, value + STEPS[result]))
            moves.append((value, after, chance))

    now = [0.0] * (dead_at + 1)
    now[min(dying, dead_at)] = 1.0
    for _ in range(rounds):
        before = now
        now = [0.0] * (dead_at + 1)
        now[0] = before[0]  # the Stable and the dead stay so
        now[-1] = before[-1]
        for value, after, chance in moves:
            now[after] += before[value] * chance
    return tuple(now)
