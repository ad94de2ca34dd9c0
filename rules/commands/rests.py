"""Resting, camping, and calling off a treatment or a rest (H6, T3, F9, C5)."""

from itertools import chain
from typing import Annotated, ClassVar

from pydantic import Field

from rules.body.interruptions import break_rest, drop_treatment
from rules.body.rests import RestRules, go_to_bed, occupied
from rules.care import treatments
from rules.care.action import Visit
from rules.clock import moving
from rules.commands.base import Command, MovesTheClock, find, find_all, lacking, not_applicable, some
from rules.commands.healers import Modifiers
from rules.events import Corrected, Overridden
from rules.game import Game
from rules.refusal import Refusal, foremost, invalid
from rules.state import Character
from rules.time import calendar
from rules.values.fields import Count, Name, Names, Schema

SomeNames = Annotated[Names, Field(min_length=1)]


class _Rest(Command, Modifiers, MovesTheClock):
    kind: ClassVar[str]

    characters: SomeNames
    wait: bool = True

    @property
    def whom(self) -> str:
        return some(self.characters)

    @property
    def moves_the_clock(self) -> bool:
        return self.wait

    def visit(self, game: Game) -> Visit | None:
        return None

    def spending(self, game: Game, resting: list[Character]) -> dict[int, int]:
        return {}

    def run(self, game: Game) -> None:
        resting = find_all(game, self.characters, "characters")
        visit, spending = self.visit(game), self.spending(game, resting)
        if not (rest := game.rules.rests.get(self.kind)):
            raise next(chain.from_iterable(map(occupied, resting)), lacking(game, f"{self.kind} rest"))
        found = [(character, refusal) for character in resting for refusal in rest.obstacles(game, character)]
        firm: list[Refusal] = [refusal for _, refusal in found if not (refusal.overridable and self.override)]
        if refusal := foremost(firm + (_obstacles(visit, resting) if visit else [])):
            raise refusal
        for character, set_aside in found:
            game.tell(Overridden(character.tag, set_aside.message))
        for character in resting:
            rest.begin(game, character).spends = spending.get(character.number, 0)
        if visit:
            treatments.start(visit)
        if self.wait:
            moving.advance(game, rest.seconds(game), self.halts, self.stop_at)


class Carer(Schema):
    healer: Name
    patients: SomeNames


class ShortRest(_Rest):
    title, kind = "Short rest for {self.whom}", "short"

    treat_exhaustion: Carer | None = None
    hit_dice: Annotated[dict[Name, Count], Field(max_length=500)] = {}  # the most that each spends at its end

    def spending(self, game: Game, resting: list[Character]) -> dict[int, int]:
        counts = {find(game, name, "hit_dice").number: count for name, count in self.hit_dice.items()}
        if not counts.keys() <= {character.number for character in resting}:
            raise invalid("Only those who rest can spend Hit Dice.", "hit_dice")
        if counts:
            _spending_rest(game)
        return counts

    def visit(self, game: Game) -> Visit | None:
        if not (nurse := self.treat_exhaustion):
            return None
        healer = find(game, nurse.healer, "treat_exhaustion.healer")
        patients = find_all(game, nurse.patients, "treat_exhaustion.patients")
        if "short" in game.rules.rests and "treat_exhaustion" not in game.rules.actions:
            raise lacking(game, "Treat Exhaustion")
        return Visit(game, healer, patients, self.attempt(game, "treat_exhaustion"))


class SpendHitDice(Command):
    """During a short rest it says how many to spend at its end. Just as one has ended, it spends them now."""

    title = "{character} spends Hit Dice"

    character: Name
    count: Count = 1

    def run(self, game: Game) -> None:
        character = find(game, self.character, "character")
        rules = _spending_rest(game)
        if character.rest and character.rest.kind == "short":
            character.rest.spends = self.count
            character.rest.thrifty = False
            game.tell(Corrected(character.tag, f"will spend up to {self.count} {rules.spending}", character.health))
            return
        refusal = rules.cannot_spend(game, character)
        if refusal:
            raise refusal
        rules.spend(game, character, self.count)


class LongRest(_Rest):
    title, kind = "Long rest for {self.whom}", "long"


class DayOfRest(_Rest):
    """A whole day of rest, which heals double (F9)."""

    title, kind = "A day's rest for {self.whom}", "day"


class Camp(Command, MovesTheClock):
    """A long rest for each player character, begun as soon as they may, and then on to dawn (C9)."""

    title = "Camp"

    def run(self, game: Game) -> None:
        dawn, party = calendar.next_dawn(game.settings, game.time), game.cast.party()
        for character in party:
            go_to_bed(game, character)
        moving.advance_until(game, lambda: moving.break_of_camp(game, party, dawn), self.halts, self.stop_at)


class Cancel(Command):
    """Drops a character's treatment or, if they have none, takes them out of a rest."""

    title = "Call off what {character} is doing"

    character: Name

    def run(self, game: Game) -> None:
        character = find(game, self.character, "character")
        if not (character.treatment or character.rest or character.bedtime is not None):
            raise not_applicable(f"{character.name} is neither treating anyone nor resting.")
        leaves_the_rest = not character.treatment or character.treatment.action == "treat_exhaustion"
        drop_treatment(game, character, "cancelled")
        if leaves_the_rest:
            break_rest(game, character)


def _spending_rest(game: Game) -> RestRules:
    if not ((rest := game.rules.rests.get("short")) and rest.spending):
        raise lacking(game, "Hit Dice")
    return rest


def _obstacles(visit: Visit, resting: list[Character]) -> list[Refusal]:
    """T3: healer and patients must be in the rest when it starts."""
    numbers = {character.number for character in resting}
    outside = [one.name for one in (visit.healer, *visit.patients) if one.number not in numbers]
    absent = [not_applicable(f"{name} must be in the rest for Treat Exhaustion.") for name in outside]
    return absent + treatments.obstacles(visit)
