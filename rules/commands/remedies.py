"""Who holds which remedies and wards (R4, R6)."""

from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.body import stocks, wards
from rules.body.stocks import MOST_STOCKS
from rules.commands.base import Command, find, not_applicable
from rules.commands.stocks import Refills, StockFields, add_to
from rules.dice.formulas import FormulaText
from rules.events import Corrected, RemedyHeld
from rules.game import Game
from rules.library.remedies import Rank, WardFields
from rules.refusal import Refusal, invalid
from rules.state import Character, Held
from rules.values.fields import MOST_HEALTH, Amount, Bonus, Name, Points, Schema
from rules.values.names import name_key
from rules.values.validation import FieldError

MOST_HELD = 300
MOST_WARDS = 50


class HeldFields(Schema):
    remedy: Name
    rank: Rank | None = None
    mod: Bonus = 0
    stock: Name | None = None
    cost: Points | None = None
    heals: FormulaText | None = None
    per_rank: FormulaText | None = None

    def put(self, game: Game, character: Character, stock: str | None = None) -> None:
        """It takes the place of the same remedy at the same rank from the same stock."""
        number = game.remedy_number(self.remedy)
        remedy = game.remedy(number)
        rank = self.rank or remedy.rank
        if rank < remedy.rank:
            raise invalid(f"{remedy.name} starts at {game.rules.sheet.spell_rank} {remedy.rank}.", "rank")
        if (self.heals or self.per_rank) and not remedy.heals:
            raise invalid(f"{remedy.name} has no healing dice to replace.", "heals")
        is_loot = stock is not None and rank == remedy.rank
        if self.stock:
            stock = stocks.named(character, self.stock)
        if self.cost is None:
            cost = remedy.cost
        else:
            cost = self.cost
        if not cost:
            stock = None
        held = Held(number, rank, self.mod, stock, cost, self.heals, self.per_rank)
        hold(game, character, held, is_told=not is_loot)


class Holdings(Schema):
    """The parts of a sheet that name remedies. Each list that is given takes the place of the old one."""

    stocks: Annotated[dict[Name, StockFields], Field(max_length=MOST_STOCKS)] | None = None
    remedies: Annotated[list[HeldFields], Field(max_length=MOST_HELD)] | None = None
    wards: Annotated[list[WardFields], Field(max_length=MOST_WARDS)] | None = None

    def put(self, game: Game, character: Character) -> None:
        """Stocks that it doesn't name stay. The journal has one line for all of it, from the command."""
        told = len(game.events)
        for name, fields in (self.stocks or {}).items():
            fields.put(game, character, name)
        if self.remedies is not None:
            character.remedies = []
            for held in self.remedies:
                held.put(game, character)
        if self.wards is not None:
            character.wards = []
            for ward in self.wards:
                check_ward(game, ward, "wards")
                wards.give(game, character, ward)
        del game.events[told:]

    @property
    def holdings_named(self) -> list[str]:
        return [name for name in Holdings.model_fields if getattr(self, name) is not None]


class GiveRemedy(Command, HeldFields):
    """With `count`, it adds that many to a stock that is named after the remedy. With `refills`, they come back."""

    title = "Give {character} {remedy}"

    character: Name
    count: Amount | None = None
    refills: Refills | None = None

    @model_validator(mode="after")
    def _has_one_stock(self) -> Self:
        if self.count and self.stock:
            raise FieldError("count", "Give either a count or a stock.")
        if self.refills and not self.count:
            raise FieldError("count", "Say how many uses come back.")
        return self

    def run(self, game: Game) -> None:
        character = find(game, self.character, "character")
        if not self.count:
            self.put(game, character)
            return
        stock = stocks.opened(character, game.remedy(game.remedy_number(self.remedy)).name)
        self.put(game, character, stock)
        had = character.stocks[stock]
        if not self.refills:
            add_to(game, character, stock, self.count)
            return
        most = (had.max or had.left) + self.count
        if most > MOST_HEALTH:
            raise invalid(f"A stock holds at most {MOST_HEALTH:,}.", "count")
        StockFields(left=had.left + self.count, max=most, refills=self.refills).put(game, character, stock)


class TakeRemedy(Command):
    """At one rank, or at all. Its stock stays."""

    title = "Take {remedy} from {character}"

    character: Name
    remedy: Name
    rank: Rank | None = None

    def run(self, game: Game) -> None:
        character, number = find(game, self.character, "character"), game.remedy_number(self.remedy)
        gone = [held for held in character.remedies if held.remedy == number and self.rank in (None, held.rank)]
        if not gone:
            raise not_applicable(f"{character.name} doesn't have {self.remedy}.")
        character.remedies = [held for held in character.remedies if held not in gone]
        game.tell(RemedyHeld(character.tag, game.remedy(number).name, self.rank, False, game.rules.sheet.spell_rank))


class HandOver(Command):
    """Moves so many of a stock from one character to another, with the use of the remedies that it pays for."""

    title = "{character} gives {count} × {stock} to {receiver}"

    character: Name
    receiver: Name
    stock: Name
    count: Amount = 1

    def run(self, game: Game) -> None:
        giver, receiver = find(game, self.character, "character"), find(game, self.receiver, "receiver")
        name = stocks.named(giver, self.stock)
        if giver is receiver:
            raise invalid("Choose someone else to give it to.", "receiver")
        if giver.stocks[name].refills:
            raise not_applicable(f"{name} refills, so it is {giver.name}'s own and can't be handed over.")
        add_to(game, giver, name, -self.count)
        theirs = stocks.opened(receiver, name)
        for held in giver.remedies:
            if held.stock == name:
                is_loot = name_key(theirs) == name_key(game.remedy(held.remedy).name)
                hold(game, receiver, replace(held, stock=theirs), is_told=not is_loot)
        add_to(game, receiver, theirs, self.count)


class GiveWard(Command, WardFields):
    """For good, unless it `lasts`. Its `source` is what pages call it, such as an amulet."""

    title = "Give {character} a ward"

    character: Name
    source: Name | None = None

    def run(self, game: Game) -> None:
        character = find(game, self.character, "character")
        check_ward(game, self, "advantage")
        if not self.lasts and len(character.wards) >= MOST_WARDS:
            raise invalid(f"{character.name} can have at most {MOST_WARDS} wards for good.")
        wards.give(game, character, self, self.source or "")


class EndWard(Command):
    """Ends a ward that would last for good. `place` counts from 0; a timed one is an effect."""

    title = "End a ward on {patient}"

    patient: Name
    place: Points

    def run(self, game: Game) -> None:
        patient = find(game, self.patient)
        if self.place >= len(patient.wards):
            raise not_applicable(f"That ward on {patient.name} has already ended.")
        ward = patient.wards.pop(self.place)
        threats = " or ".join([*ward.against, *ward.ailments]) or f"being {ward.condition}"
        game.tell(Corrected(patient.tag, f"no more ward against {threats}", patient.health))


def hold(game: Game, character: Character, new: Held, is_told: bool = True) -> None:
    """Loot is not told of, since the line for its count says it all."""
    if new in character.remedies:
        return
    others = [
        held for held in character.remedies if (held.remedy, held.rank, held.stock) != (new.remedy, new.rank, new.stock)
    ]
    if len(others) >= MOST_HELD:
        raise invalid(f"{character.name} can hold at most {MOST_HELD} remedies.", "remedy")
    character.remedies = [*others, new]
    if is_told:
        remedy = game.remedy(new.remedy)
        rank = new.rank if remedy.has_ranks else None
        game.tell(RemedyHeld(character.tag, remedy.name, rank, rank_is=game.rules.sheet.spell_rank))


def give_doses(game: Game, character: Character, number: int, count: int) -> None:
    """Adds so many of a remedy to the stock that is named after it. Any that don't fit are lost."""
    remedy = game.remedy(number)
    try:
        stock = stocks.opened(character, remedy.name)
        if not any(held.remedy == number and held.stock == stock for held in character.remedies):
            hold(game, character, Held(number, remedy.rank, stock=stock, cost=remedy.cost), is_told=False)
    except Refusal as full:
        # This happens as the clock runs, when there is no command to refuse.
        game.tell(Corrected(character.tag, f"no room for {remedy.name}. {full.message}", character.health))
        return
    stocks.change(game, character, stock, count, "brewed")


def check_ward(game: Game, ward: WardFields, field: str) -> None:
    if ward.advantage and not game.rules.checks.has_advantage:
        raise invalid(f"{game.rules.label} has no Advantage.", field)
    for name in ward.ailments:
        game.library.ailment_number(name)  # refuses one that the library lacks
