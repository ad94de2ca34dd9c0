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
        return (0.0, 0.0, 1.0) if steps else (0.0, 1.0, 0.0)
