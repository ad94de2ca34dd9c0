"""Resting, camping, and calling off a treatment or a rest (H6, T3, F9, C5)."""

from typing import Annotated, ClassVar

from pydantic import Field

from rules.body.interruptions import break_rest, drop_treatment
from rules.body.rests import RestRules, go_to_bed, occupied
from rules.care import treatments
from rules.care.visit import Visit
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
        """The treatment that is given during it, if one is."""
        return None

    def spending(self, game: Game, resting: list[Character]) -> dict[int, int]:
        """The most that each rester spends at its end, by their number."""
        return {}

    def run(self, game: Game) -> None:
        resting = find_all(game, self.characters, "characters")
        visit = self.visit(game)
        spending = self.spending(game, resting)
        rest = game.rules.rests.get(self.kind)
        if rest is None:
            refusals = [lacking(game, f"{self.kind} rest")]
            for character in resting:
                refusals += occupied(character)
            raise foremost(refusals) or refusals[0]

        self._clear_the_way(game, rest, resting, visit)
        for character in resting:
            begun = rest.begin(game, character)
            begun.spends = spending.get(character.number, 0)
        if visit:
            treatments.start(visit)
        if self.wait:
            moving.advance(game, rest.seconds(game), self.halts, self.stop_at)

    def _clear_the_way(self, game: Game, rest: RestRules, resting: list[Character], visit: Visit | None) -> None:
        """Refuses it if anything stands in its way, and tells of whatever the GM overrides."""
        firm = []
        overridden = []
        for character in resting:
            for refusal in rest.obstacles(game, character):
                if refusal.overridable and self.override:
                    overridden.append(Overridden(character.tag, refusal.message))
                else:
                    firm.append(refusal)
        if visit:
            firm += _obstacles(visit, resting)
        first = foremost(firm)
        if first:
            raise first
        for event in overridden:
            game.tell(event)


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
        nurse = self.treat_exhaustion
        if nurse is None:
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
        dawn = calendar.next_dawn(game.settings, game.time)
        party = game.cast.party()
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
    rest = game.rules.rests.get("short")
    if rest is None or not rest.spending:
        raise lacking(game, "Hit Dice")
    return rest


def _obstacles(visit: Visit, resting: list[Character]) -> list[Refusal]:
    """To Treat Exhaustion, whose healer and patients must be in the rest when it starts (T3)."""
    resters = {character.number for character in resting}
    obstacles = []
    for character in (visit.healer, *visit.patients):
        if character.number not in resters:
            obstacles.append(not_applicable(f"{character.name} must be in the rest for Treat Exhaustion."))
    return obstacles + treatments.obstacles(visit)
