"""Dying, Wounded and Doomed (F6)."""

from copy import deepcopy

from rules.body.dying import Blow
from rules.body.modifiers import conditions_of
from rules.body.recovery import RecoveryChecks
from rules.events import ConditionChanged
from rules.game import Game
from rules.state import Character, LastBreath, Status


class PathfinderDying(RecoveryChecks):
    rule, counts_criticals = "f6", True

    def first_value(self, game: Game, character: Character, blow: Blow) -> int:
        return self.rise(blow) + conditions_of(game, character).get("wounded", 0)

    def dead_at(self, game: Game, character: Character) -> int:
        usual = super().dead_at(game, character) + (1 if "diehard" in character.feats else 0)
        return usual - conditions_of(game, character).get("doomed", 0)

    def recovery_dc(self, game: Game, character: Character) -> int:
        hardy = len({"toughness", "mountains-stoutness"}.intersection(character.feats))
        return super().recovery_dc(game, character) - (0, 1, 4)[hardy]

    def kills_outright(self, character: Character, blow: Blow) -> bool:
        return blow.amount >= 2 * character.full_health

    def sleep(self, game: Game, character: Character) -> int:
        return game.seconds(game.settings.stable_wakes_after)

    def succumb(self, game: Game, character: Character) -> None:
        if character.status == "dying" and self.dead_at(game, character) > 0:
            self.die_of_it(game, character, 0)
        else:
            super().succumb(game, character)

    def die_of_it(self, game: Game, character: Character, value: int) -> None:
        """Heroic Recovery can take this death back."""
        held = (character.cases, character.conditions, character.bleeds, character.effects, character.exposures)
        breath = deepcopy(LastBreath(game.time, *held, character.cooldowns))
        super().die_of_it(game, character, value)
        character.last_breath = breath

    def died(self, game: Game, character: Character) -> None:
        character.conditions.pop("doomed", None)

    def ended(self, game: Game, character: Character, was: Status) -> None:
        if was == "dying":
            _wound(game, character)

    def raised(self, game: Game, character: Character) -> None:
        _wound(game, character)


def _wound(game: Game, character: Character) -> None:
    character.conditions["wounded"] = character.conditions.get("wounded", 0) + 1
    game.tell(ConditionChanged(character.tag, "wounded", character.conditions["wounded"]))


DYING = PathfinderDying()
