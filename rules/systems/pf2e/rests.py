"""A night's rest, and a whole day's (F9)."""

from rules.body import conditions
from rules.body.rests import OnceADay, refresh, stays_tired
from rules.game import Game
from rules.state import Character, Rest, RestKind
from rules.time.durations import DAY


class NightsRest(OnceADay):
    """It heals level × Constitution, ends fatigued, and lowers Drained and Doomed. A whole day heals double."""

    rule = "f9"

    def __init__(self, kind: RestKind, label: str) -> None:
        self.kind = kind
        self.label = label

    def seconds(self, game: Game) -> int:
        night = game.seconds(game.settings.long_rest)
        if self.kind == "day":
            return max(DAY, night)
        return night

    def finish(self, game: Game, character: Character, rest: Rest) -> None:
        pace = 2 if "fast-recovery" in character.feats else 1
        healing = pace * max(1, character.level) * max(1, character.constitution)
        if self.kind == "day":
            healing *= 2
        refresh(game, character, rest, 0, healing)
        if "fatigued" in character.conditions and not stays_tired(game, character):
            conditions.set_condition(game, character, "fatigued", 0)
        conditions.lower(game, character, "drained", pace)
        conditions.lower(game, character, "doomed")
