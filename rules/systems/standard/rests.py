"""Short and long rests (H6)."""

from collections.abc import Iterator

from rules.body.rests import RestRules, refresh
from rules.game import Game
from rules.refusal import Refusal
from rules.state import Character, Rest


class ShortRest(RestRules):
    """It removes Exhaustion, and a character gets only so many between long rests."""

    kind, label, rule = "short", "Short rest", "h6"

    def seconds(self, game: Game) -> int:
        return game.seconds(game.settings.short_rest)

    def changes_health(self, game: Game, character: Character) -> bool:
        return game.settings.short_rest_heals > 0 and character.wound_damage > 0

    def limits(self, game: Game, character: Character) -> Iterator[Refusal]:
        if character.short_rests >= game.settings.short_rests:
            message = f"{character.name} has no short rest left until after a long rest."
            yield Refusal("cooldown", message, overridable=True)

    def finish(self, game: Game, character: Character, rest: Rest) -> None:
        character.short_rests += 1
        if not rest.wasted:
            levels = game.settings.short_rest_levels + rest.extra_levels
            refresh(game, character, rest, levels, game.settings.short_rest_heals)


class LongRest(RestRules):
    """It removes more Exhaustion, and gives the short rests back."""

    kind, label, rule = "long", "Long rest", "h6"

    def seconds(self, game: Game) -> int:
        return game.seconds(game.settings.long_rest)

    def changes_health(self, game: Game, character: Character) -> bool:
        return game.settings.long_rest_heals > 0 and character.wound_damage > 0

    def finish(self, game: Game, character: Character, rest: Rest) -> None:
        character.short_rests = 0
        refresh(game, character, rest, game.settings.long_rest_levels, game.settings.long_rest_heals)
