"""Dying as a value that a flat check moves each round (H3, F6)."""

from rules.body.dying import Blow, Dying, die, end, set_status
from rules.dice.checks import STEPS
from rules.events import FlatChecked
from rules.game import Game
from rules.rolls import roll_flat
from rules.state import Character

RECOVERY_DC = 10


class RecoveryChecks(Dying):
    """Each round a flat check against 10 + Dying moves it by -2, -1, +1 or +2. At 0 they are Stable."""

    yields_place = True

    def dead_at(self, game: Game, character: Character) -> int:
        return game.settings.dies_at

    def recovery_dc(self, game: Game, character: Character) -> int:
        return RECOVERY_DC + character.dying

    def rise(self, blow: Blow) -> int:
        """What a blow adds to Dying."""
        if blow.critical and self.counts_criticals:
            return 2
        return 1

    def first_value(self, game: Game, character: Character, blow: Blow) -> int:
        return self.rise(blow)

    def set_value(self, game: Game, character: Character, value: int) -> None:
        if value <= 0:
            end(game, character, "stable")
        elif value >= self.dead_at(game, character):
            self.die_of_it(game, character, value)
        else:
            set_status(game, character, "dying", value)

    def die_of_it(self, game: Game, character: Character, value: int) -> None:
        die(game, character, at=value)

    def hurt_again(self, game: Game, character: Character, blow: Blow) -> None:
        self.set_value(game, character, character.dying + self.rise(blow))

    def take_step(self, game: Game, character: Character) -> None:
        step = 1  # for someone whom bleeding or an ailment has hurt, in place of the check
        if not character.worsening:
            roll = roll_flat(game, character, self.recovery_dc(game, character), "recovery")
            game.tell(FlatChecked(character.tag, "dying", roll))
            step = STEPS[roll.result or "failure"]
        character.dying_due = game.next_round
        character.worsening = False
        self.set_value(game, character, character.dying + step)

    def is_past_saving(self, game: Game, character: Character) -> bool:
        return character.dying >= self.dead_at(game, character)

    def would_die(self, game: Game, character: Character) -> bool:
        if character.dying:
            value = character.dying + 1
        else:
            value = self.first_value(game, character, Blow())
        return super().would_die(game, character) or value >= self.dead_at(game, character)
