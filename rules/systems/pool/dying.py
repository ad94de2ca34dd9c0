"""Dead in a minute, which damage doesn't hasten (H3)."""

from rules.body.dying import Dying, die
from rules.game import Game
from rules.state import Character
from rules.time.durations import MINUTE


class Countdown(Dying):
    next_step, by_turns, has_value = "dies", False, False
    countdown = MINUTE

    def take_step(self, game: Game, character: Character) -> None:
        die(game, character)

    def chances(self, game: Game, dying: int, worsening: bool, steps: int) -> tuple[float, ...]:
        """Nothing is left to chance: they are Dying until the one step, and dead after it."""
        if steps:
            return (0.0, 0.0, 1.0)
        return (0.0, 1.0, 0.0)
