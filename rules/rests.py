"""Short and long rests (H6, F9)."""

from collections.abc import Iterator

from rules import conditions, cooldowns, health
from rules.durations import DAY, HOUR
from rules.events import RestChanged
from rules.game import Game
from rules.refusal import Refusal
from rules.state import Character, Cooldown, Rest, RestKind


class RestRules:
    kind: RestKind

    def seconds(self, game: Game) -> int:
        raise NotImplementedError

    def limits(self, game: Game, character: Character) -> Iterator[Refusal]:
        return iter(())

    def finish(self, game: Game, character: Character, rest: Rest) -> None:
        raise NotImplementedError

    def obstacles(self, game: Game, character: Character) -> Iterator[Refusal]:
        yield from occupied(character)
        if character.dead or character.benched:
            yield Refusal("not_applicable", f"{character.name} is {'dead' if character.dead else 'benched'}.")
        yield from self.limits(game, character)

    def begin(self, game: Game, character: Character) -> None:
        character.rest = Rest(self.kind, game.time, game.time + self.seconds(game))
        if self.kind != "short":
            character.bedtime = None
        game.tell(RestChanged(character.tag, self.kind, "began"))


class ShortRest(RestRules):
    kind = "short"

    def seconds(self, game: Game) -> int:
        return game.seconds(game.settings.short_rest)

    def limits(self, game: Game, character: Character) -> Iterator[Refusal]:
        if character.short_rests >= game.settings.short_rests:
            message = f"{character.name} has no short rest left until after a long rest."
            yield Refusal("cooldown", message, overridable=True)

    def finish(self, game: Game, character: Character, rest: Rest) -> None:
        character.short_rests += 1
        if not rest.wasted:
            levels = game.settings.short_rest_levels + rest.extra_levels
            _refresh(game, character, levels, game.settings.short_rest_heals)


class LongRest(RestRules):
    kind = "long"

    def seconds(self, game: Game) -> int:
        return game.seconds(game.settings.long_rest)

    def finish(self, game: Game, character: Character, rest: Rest) -> None:
        character.short_rests = 0
        _refresh(game, character, game.settings.long_rest_levels, game.settings.long_rest_heals)


class NightsRest(RestRules):
    """F9. A whole day of it heals double."""

    def __init__(self, kind: RestKind) -> None:
        self.kind = kind

    def seconds(self, game: Game) -> int:
        return DAY if self.kind == "day" else 8 * HOUR

    def limits(self, game: Game, character: Character) -> Iterator[Refusal]:
        return cooldowns.refusals(game, character, "Rest", cooldowns.blocking(game, character, "long_rest", character))

    def begin(self, game: Game, character: Character) -> None:
        super().begin(game, character)
        cooldowns.start(game, character, Cooldown("long_rest", character.number, game.time, game.time + DAY, True))

    def finish(self, game: Game, character: Character, rest: Rest) -> None:
        night = max(1, character.level) * max(1, character.constitution)
        _refresh(game, character, 0, 2 * night if self.kind == "day" else night)
        if "fatigued" in character.conditions:
            conditions.set_condition(game, character, "fatigued", 0)
        conditions.lower(game, character, "drained")
        conditions.lower(game, character, "doomed")


def occupied(character: Character) -> Iterator[Refusal]:
    if treatment := character.treatment:
        yield Refusal("busy", f"{character.name} is busy with a treatment.", until=treatment.ends)
    if rest := character.rest:
        yield Refusal("busy", f"{character.name} is already resting.", until=rest.ends)


def go_to_bed(game: Game, character: Character) -> None:
    """Begins the long rest that Camp owes someone, or sets when to try again (C9)."""
    character.bedtime, rest = None, game.rules.rests.get("long")
    if not rest or (character.rest and character.rest.kind != "short"):
        return
    waits = [refusal.until for refusal in rest.obstacles(game, character)]
    if not waits:
        rest.begin(game, character)
    elif None not in waits:
        character.bedtime = min(filter(None, waits))


def rested_by(game: Game, character: Character) -> int:
    """The earliest that the rest which they are in, or are waiting for, can end."""
    if character.bedtime is not None:
        return character.bedtime + game.rules.rests["long"].seconds(game)
    return character.rest.ends if character.rest else game.time


def finish_due(game: Game, character: Character) -> None:
    if (rest := character.rest) and rest.ends == game.time:
        character.rest = None
        game.tell(RestChanged(character.tag, rest.kind, "wasted" if rest.wasted else "finished"))
        game.rules.rests[rest.kind].finish(game, character, rest)


def _refresh(game: Game, character: Character, levels: int, healing: int) -> None:
    conditions.set_exhaustion(game, character, character.exhaustion - levels)
    if healing and character.wound_damage:
        health.heal(game, character, healing, "wound", "rest", by_itself=True)
