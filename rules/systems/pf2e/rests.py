"""A night's rest, and a whole day's (F9)."""

from collections.abc import Iterator

from rules.body import conditions, cooldowns
from rules.body.cooldowns import LONG_REST
from rules.body.rests import RestRules, refresh
from rules.game import Game
from rules.refusal import Refusal
from rules.state import Character, Cooldown, Rest, RestKind
from rules.time.durations import DAY, HOUR


class NightsRest(RestRules):
    """A whole day of it heals double."""

    rule = "f9"

    def __init__(self, kind: RestKind, label: str) -> None:
        self.kind, self.label = kind, label

    def seconds(self, game: Game) -> int:
        return DAY if self.kind == "day" else 8 * HOUR

    def limits(self, game: Game, character: Character) -> Iterator[Refusal]:
        return cooldowns.refusals(game, character, "Rest", cooldowns.blocking(game, character, LONG_REST, character))

    def begin(self, game: Game, character: Character) -> None:
        super().begin(game, character)
        cooldowns.start(game, character, Cooldown(LONG_REST, character.number, game.time, game.time + DAY, True))

    def finish(self, game: Game, character: Character, rest: Rest) -> None:
        night = max(1, character.level) * max(1, character.constitution)
        refresh(game, character, 0, 2 * night if self.kind == "day" else night)
        if "fatigued" in character.conditions:
            conditions.set_condition(game, character, "fatigued", 0)
        conditions.lower(game, character, "drained")
        conditions.lower(game, character, "doomed")
