"""A night's rest, and a whole day's (F9)."""

from rules.body import conditions
from rules.body.rests import OnceADay, refresh, stays_tired
from rules.game import Game
from rules.state import Character, Rest, RestKind
from rules.time.durations import DAY, HOUR


class NightsRest(OnceADay):
    """A whole day of it heals double."""

    rule = "f9"

    def __init__(self, kind: RestKind, label: str) -> None:
        self.kind, self.label = kind, label

    def seconds(self, game: Game) -> int:
        return DAY if self.kind == "day" else 8 * HOUR

    def finish(self, game: Game, character: Character, rest: Rest) -> None:
        pace = 2 if "fast-recovery" in character.feats else 1
        night = pace * max(1, character.level) * max(1, character.constitution)
        refresh(game, character, 0, 2 * night if self.kind == "day" else night)
        if "fatigued" in character.conditions and not stays_tired(game, character):
            conditions.set_condition(game, character, "fatigued", 0)
        conditions.lower(game, character, "drained", pace)
        conditions.lower(game, character, "doomed")
