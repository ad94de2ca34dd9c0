"""Beginning and finishing a rest. What one is good for is each rule set's own (H6, F9)."""

from collections.abc import Iterator

from rules.body import conditions, cooldowns, health, illness, stocks
from rules.body.cooldowns import LONG_REST
from rules.dice.expressions import Expression
from rules.events import Healed, RestChanged
from rules.game import Game
from rules.refusal import Refusal
from rules.state import Character, Cooldown, Rest, RestKind
from rules.time import calendar
from rules.time.durations import DAY


class RestRules:
    """One kind of rest in one rule set: how long it takes, who may start it, and what it does."""

    kind: RestKind
    label: str
    rule: str  # where the Rules page states it
    is_fragile = False  # damage or a fight ends it
    spending = ""  # what a rester may spend at its end, such as "Hit Dice"
    spending_field = ""  # the field of `short_rest` that says how many each rester spends
    spending_command = ""  # and the command that spends them as it ends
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
        """Spends up to so many. Someone `thrifty` stops where the next would mostly be wasted."""

    def cannot_spend(self, game: Game, character: Character) -> Refusal | None:
        """Why they can't spend any now, outside a rest, if they can't."""
        return None

    def limits(self, game: Game, character: Character) -> Iterator[Refusal]:
        """This rule set's own reasons why they can't start one now."""
        return iter(())

    def finish(self, game: Game, character: Character, rest: Rest) -> None:
        raise NotImplementedError

    def obstacles(self, game: Game, character: Character) -> Iterator[Refusal]:
        yield from occupied(character)
        if not character.in_play:
            state = "dead" if character.dead else "benched"
            yield Refusal("not_applicable", f"{character.name} is {state}.")
        yield from self.limits(game, character)

    def begin(self, game: Game, character: Character) -> Rest:
        character.rest = Rest(self.kind, game.time, game.time + self.seconds(game))
        if self.kind != "short":
            character.bedtime = None
        game.tell(RestChanged(character.tag, self.kind, "began"))
        game.cast.touched.add(character.number)
        return character.rest


class OnceADay(RestRules):
    """One that can't start too soon after the last."""

    def spacing(self, game: Game) -> int:
        """The seconds from the start of one until the next may start."""
        return DAY

    def limits(self, game: Game, character: Character) -> Iterator[Refusal]:
        too_recent = cooldowns.blocking(game, character, LONG_REST, character)
        return cooldowns.refusals(game, character, "Rest", too_recent)

    def begin(self, game: Game, character: Character) -> Rest:
        opens = game.time + self.spacing(game)
        cooldowns.start(game, character, Cooldown(LONG_REST, character.number, game.time, opens, everyone=True))
        return super().begin(game, character)


def occupied(character: Character) -> Iterator[Refusal]:
    if character.treatment:
        yield Refusal("busy", f"{character.name} is busy with a treatment.", until=character.treatment.ends)
    if character.rest:
        yield Refusal("busy", f"{character.name} is already resting.", until=character.rest.ends)


def go_to_bed(game: Game, character: Character) -> None:
    """Begins the long rest that Camp owes someone, or sets when to try again (C9)."""
    rest = game.rules.rests.get("long")
    if rest is None:
        _sleep_until_dawn(game, character)
        return
    character.bedtime = None
    if character.rest and character.rest.kind != "short":
        return
    waits = [refusal.until for refusal in rest.obstacles(game, character)]
    if not waits:
        rest.begin(game, character)
    elif None not in waits:  # an obstacle with no end in sight means no rest tonight
        character.bedtime = min(filter(None, waits))


def _sleep_until_dawn(game: Game, character: Character) -> None:
    """Where there are no rests, a night in camp still refills stocks, and `bedtime` is its dawn."""
    if character.bedtime == game.time:
        character.bedtime = None
        stocks.refill_after(game, character, "long")
    elif character.bedtime is None and character.stocks and character.in_play:
        character.bedtime = calendar.next_dawn(game.settings, game.time)


def rested_by(game: Game, character: Character) -> int:
    """The earliest that the rest which they are in, or are waiting for, can end."""
    long_rest = game.rules.rests.get("long")
    if character.bedtime is not None and long_rest:
        return character.bedtime + long_rest.seconds(game)
    if character.rest:
        return character.rest.ends
    return game.time


def finish_due(game: Game, character: Character) -> None:
    rest = character.rest
    if rest is None or rest.ends != game.time:
        return
    character.rest = None
    game.tell(RestChanged(character.tag, rest.kind, "wasted" if rest.wasted else "finished"))
    if rest.kind == "short":
        character.rested_at = game.time
    else:
        character.rested_at = None
    game.rules.rests[rest.kind].finish(game, character, rest)
    if rest.kind != "short":
        wake_hungry(game, character)
    if not rest.wasted:
        stocks.refill_after(game, character, rest.kind)


def wake_hungry(game: Game, character: Character) -> None:
    """A traveller who could not pay for the day gains 1 Exhaustion on waking (J1)."""
    if character.hungry:
        character.hungry = False
        game.rules.conditions.tire(game, character, 1)


def stays_tired(game: Game, character: Character) -> bool:
    """Whether hunger or an ailment keeps a rest from removing Exhaustion."""
    return character.hungry or illness.keeps_exhaustion(game, character)


def refresh(game: Game, character: Character, rest: Rest, levels: int, healing: int) -> None:
    """Removes so many levels of Exhaustion, and heals so much wound damage, as far as their ailments allow."""
    if not stays_tired(game, character):
        conditions.set_exhaustion(game, character, character.exhaustion - levels)
    if not (healing and character.wound_damage):
        return
    if rest.kind != "short" and illness.spoils_long_rests(game, character):
        game.tell(Healed(character.tag, 0, "wound", "rest", character.health, by_itself=True, blocked=True))
    else:
        health.heal(game, character, healing, "wound", "rest", by_itself=True)
