"""Beginning and finishing a rest. What one is good for is each rule set's own (H6, F9)."""

from collections.abc import Iterator

from rules.body import conditions, cooldowns, health, illness, stocks
from rules.body.cooldowns import LONG_REST
from rules.dice.expressions import Expression
from rules.events import RestChanged
from rules.game import Game
from rules.refusal import Refusal
from rules.state import Character, Cooldown, Rest, RestKind
from rules.time import calendar
from rules.time.durations import DAY


class RestRules:
    kind: RestKind
    label: str
    rule: str
    is_fragile = False  # damage or a fight ends it
    spending = ""  # what a rester may spend at its end, such as "Hit Dice"
    least = 0  # that one of those heals

    def seconds(self, game: Game) -> int:
        raise NotImplementedError

    def changes_health(self, game: Game, character: Character) -> bool:
        """If not, a prognosis can leave it out, and is quicker."""
        return True

    def spendable(self, game: Game, character: Character) -> list[Expression]:
        """What each of those that they have left would heal, in the order in which they are spent."""
        return []

    def spend(self, game: Game, character: Character, most: int, thrifty: bool = False) -> None:
        """Up to so many."""

    def limits(self, game: Game, character: Character) -> Iterator[Refusal]:
        return iter(())

    def finish(self, game: Game, character: Character, rest: Rest) -> None:
        raise NotImplementedError

    def obstacles(self, game: Game, character: Character) -> Iterator[Refusal]:
        yield from occupied(character)
        if not character.in_play:
            yield Refusal("not_applicable", f"{character.name} is {'dead' if character.dead else 'benched'}.")
        yield from self.limits(game, character)

    def begin(self, game: Game, character: Character) -> Rest:
        character.rest = Rest(self.kind, game.time, game.time + self.seconds(game))
        if self.kind != "short":
            character.bedtime = None
        game.tell(RestChanged(character.tag, self.kind, "began"))
        game.cast.touched.add(character.number)
        return character.rest


class OnceADay(RestRules):
    """One that can't start within 24 hours of the last one's start."""

    def limits(self, game: Game, character: Character) -> Iterator[Refusal]:
        return cooldowns.refusals(game, character, "Rest", cooldowns.blocking(game, character, LONG_REST, character))

    def begin(self, game: Game, character: Character) -> Rest:
        cooldowns.start(game, character, Cooldown(LONG_REST, character.number, game.time, game.time + DAY, True))
        return super().begin(game, character)


def occupied(character: Character) -> Iterator[Refusal]:
    if treatment := character.treatment:
        yield Refusal("busy", f"{character.name} is busy with a treatment.", until=treatment.ends)
    if rest := character.rest:
        yield Refusal("busy", f"{character.name} is already resting.", until=rest.ends)


def go_to_bed(game: Game, character: Character) -> None:
    """Begins the long rest that Camp owes someone, or sets when to try again (C9)."""
    if not (rest := game.rules.rests.get("long")):
        return _sleep_unruled(game, character)
    character.bedtime = None
    if character.rest and character.rest.kind != "short":
        return
    waits = [refusal.until for refusal in rest.obstacles(game, character)]
    if not waits:
        rest.begin(game, character)
    elif None not in waits:
        character.bedtime = min(filter(None, waits))


def _sleep_unruled(game: Game, character: Character) -> None:
    """Where there are no rests, a night in camp still refills stocks, and `bedtime` is its dawn."""
    if character.bedtime == game.time:
        character.bedtime = None
        stocks.refill_after(game, character, "long")
    elif character.bedtime is None and character.stocks and character.in_play:
        character.bedtime = calendar.next_dawn(game.settings, game.time)


def rested_by(game: Game, character: Character) -> int:
    """The earliest that the rest which they are in, or are waiting for, can end."""
    if character.bedtime is not None and (rest := game.rules.rests.get("long")):
        return character.bedtime + rest.seconds(game)
    return character.rest.ends if character.rest else game.time


def finish_due(game: Game, character: Character) -> None:
    if (rest := character.rest) and rest.ends == game.time:
        character.rest = None
        game.tell(RestChanged(character.tag, rest.kind, "wasted" if rest.wasted else "finished"))
        character.rested_at = game.time if rest.kind == "short" else None
        game.rules.rests[rest.kind].finish(game, character, rest)
        if rest.kind != "short":
            wake_hungry(game, character)
        if not rest.wasted:
            stocks.refill_after(game, character, rest.kind)


def wake_hungry(game: Game, character: Character) -> None:
    """J1."""
    if character.hungry:
        character.hungry = False
        game.rules.conditions.tire(game, character, 1)


def stays_tired(game: Game, character: Character) -> bool:
    return character.hungry or illness.keeps_exhaustion(game, character)


def refresh(game: Game, character: Character, levels: int, healing: int) -> None:
    if not stays_tired(game, character):
        conditions.set_exhaustion(game, character, character.exhaustion - levels)
    if healing and character.wound_damage:
        health.heal(game, character, healing, "wound", "rest", by_itself=True)
