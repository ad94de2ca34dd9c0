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
        value = super().dead_at(game, character)
        if "diehard" in character.feats:
            value += 1
        return value - conditions_of(game, character).get("doomed", 0)

    def recovery_dc(self, game: Game, character: Character) -> int:
        """Either of two feats takes 1 off it, and both take 4."""
        dc = super().recovery_dc(game, character)
        feats = {"toughness", "mountains-stoutness"}.intersection(character.feats)
        if len(feats) == 2:
            return dc - 4
        return dc - len(feats)

    def kills_outright(self, character: Character, blow: Blow) -> bool:
        return blow.amount >= 2 * character.full_health

    def sleep(self, game: Game, character: Character) -> int:
        return game.seconds(game.settings.stable_wakes_after)

    def succumb(self, game: Game, character: Character) -> None:
        # Doomed that kills by itself is no death by Dying, so Heroic Recovery can't take it back.
        if character.status == "dying" and self.dead_at(game, character) > 0:
            self.die_of_it(game, character, 0)
        else:
            super().succumb(game, character)

    def die_of_it(self, game: Game, character: Character, value: int) -> None:
        """Heroic Recovery can take this death back."""
        breath = LastBreath(
            until=game.time,
            cases=character.cases,
            conditions=character.conditions,
            bleeds=character.bleeds,
            effects=character.effects,
            exposures=character.exposures,
            cooldowns=character.cooldowns,
        )
        breath = deepcopy(breath)  # before death clears them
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
    """Whenever Dying ends, and when they are raised, Wounded rises by 1."""
    character.conditions["wounded"] = character.conditions.get("wounded", 0) + 1
    game.tell(ConditionChanged(character.tag, "wounded", character.conditions["wounded"]))


DYING = PathfinderDying()
