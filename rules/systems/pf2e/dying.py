"""Dying, Wounded and Doomed (F6)."""

from rules.body.dying import Blow
from rules.body.modifiers import conditions_of
from rules.body.recovery import RecoveryChecks
from rules.events import ConditionChanged
from rules.game import Game
from rules.state import Character, Status


class PathfinderDying(RecoveryChecks):
    rule, counts_criticals = "f6", True

    def first_value(self, game: Game, character: Character, blow: Blow) -> int:
        return self.rise(blow) + conditions_of(game, character).get("wounded", 0)

    def dead_at(self, game: Game, character: Character) -> int:
        usual = super().dead_at(game, character) + (1 if "diehard" in character.feats else 0)
        return usual - conditions_of(game, character).get("doomed", 0)

    def ended(self, game: Game, character: Character, was: Status) -> None:
        if was == "dying":
            _wound(game, character)

    def raised(self, game: Game, character: Character) -> None:
        _wound(game, character)


def _wound(game: Game, character: Character) -> None:
    character.conditions["wounded"] = character.conditions.get("wounded", 0) + 1
    game.tell(ConditionChanged(character.tag, "wounded", character.conditions["wounded"]))


DYING = PathfinderDying()
