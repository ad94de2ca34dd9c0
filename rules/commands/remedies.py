"""Who holds which remedies, and their stocks (R6)."""

from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import Field, WrapValidator, model_validator

from rules.body import stocks, wards
from rules.body.stocks import MOST_STOCKS
from rules.commands.base import Command, ForPatients, find, not_applicable
from rules.dice.formulas import FormulaText
from rules.events import Corrected, RemedyHeld, StockChanged
from rules.game import Game
from rules.library.remedies import Rank, WardFields
from rules.refusal import Refusal, invalid
from rules.state import Character, Held
from rules.time.durations import Length
from rules.values.fields import MOST_HEALTH, Amount, Bonus, Name, Points, Schema, Whole, name_key
from rules.values.validation import FieldError

MOST_HELD = 300
_RESTS = {"long rest": "long_rest", "short rest": "short_rest", "any rest": "short_rest", "never": None}


def _rest_or_length(text: Any, read_length: Any) -> Any:
    word = name_key(text).replace("_", " ").replace("-", " ") if isinstance(text, str) else ""
    return _RESTS[word] if word in _RESTS else read_length(text)


Refills = Annotated[Length, WrapValidator(_rest_or_length)]


class StockFields(Schema):
    """What is left out stays as it was. A stock that refills, and has no maximum yet, is full."""

    left: Points
    max: Points | None = None
    refills: Refills | None = None

    def put(self, game: Game, character: Character, name: str) -> None:
        stock = character.stocks[name := stocks.opened(character, name)]
        was, stock.left = stock.left, self.left
        if "max" in self.model_fields_set:
            stock.max = self.max
        if "refills" in self.model_fields_set and stock.refills != self.refills:
            stock.refills, stock.due = self.refills, None
        if stock.refills and stock.max is None:
            stock.max = stock.left
        if stock.max is not None and stock.left > stock.max:
            raise invalid(f"{name} holds at most {stock.max:,}. Raise its maximum too.", "left")
        stocks.set_timers(game, character)
        game.tell(StockChanged(character.tag, name, stock.left - was, stock.left))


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
        if (rank := self.rank or remedy.rank) < remedy.rank:
            raise invalid(f"{remedy.name} starts at rank {remedy.rank}.", "rank")
        if (self.heals or self.per_rank) and not remedy.heals:
            raise invalid(f"{remedy.name} has no healing dice to replace.", "heals")
        stock = stocks.named(character, self.stock) if self.stock else stock
        cost = remedy.cost if self.cost is None else self.cost
        hold(game, character, Held(number, rank, self.mod, stock if cost else None, cost, self.heals, self.per_rank))


class Holdings(Schema):
    """The parts of a sheet that name remedies. Each list that is given takes the place of the old one."""

    stocks: Annotated[dict[Name, StockFields], Field(max_length=MOST_STOCKS)] | None = None
    remedies: Annotated[list[HeldFields], Field(max_length=MOST_HELD)] | None = None
    wards: Annotated[list[WardFields], Field(max_length=50)] | None = None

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
    """With `count`, it adds that many to a stock that is named after the remedy."""

    title = "Give {character} {remedy}"

    character: Name
    count: Amount | None = None

    @model_validator(mode="after")
    def _has_one_stock(self) -> Self:
        if self.count and self.stock:
            raise FieldError("count", "Give either a count or a stock.")
        return self

    def run(self, game: Game) -> None:
        character = find(game, self.character, "character")
        if not self.count:
            return self.put(game, character)
        stock = stocks.opened(character, game.remedy(game.remedy_number(self.remedy)).name)
        self.put(game, character, stock)
        _add(game, character, stock, self.count)


class TakeRemedy(Command):
    """At one rank, or at all. Its stock stays."""

    title = "Take {remedy} from {character}"

    character: Name
    remedy: Name
    rank: Rank | None = None

    def run(self, game: Game) -> None:
        character, number = find(game, self.character, "character"), game.remedy_number(self.remedy)
        if not (
            gone := [held for held in character.remedies if held.remedy == number and self.rank in (None, held.rank)]
        ):
            raise not_applicable(f"{character.name} doesn't have {self.remedy}.")
        character.remedies = [held for held in character.remedies if held not in gone]
        game.tell(RemedyHeld(character.tag, game.remedy(number).name, self.rank, held=False))


class SetStock(Command, StockFields):
    title = "Set {character}'s {stock} to {left}"

    character: Name
    stock: Name

    def run(self, game: Game) -> None:
        self.put(game, find(game, self.character, "character"), self.stock)


class ChangeStock(Command, ForPatients):
    """Moves a count from what it is at that moment."""

    title = "{self.whom}: {by:+} {stock}"

    stock: Name
    by: Annotated[int, Field(ge=-MOST_HEALTH, le=MOST_HEALTH), Whole]

    def run(self, game: Game) -> None:
        if not self.by:
            raise invalid("A change of 0 would do nothing.", "by")
        for character in self.chosen(game):
            _add(game, character, stocks.named(character, self.stock), self.by)


class RemoveStock(Command):
    """With the remedies that it pays for."""

    title = "Remove {character}'s {stock}"

    character: Name
    stock: Name

    def run(self, game: Game) -> None:
        character = find(game, self.character, "character")
        name = stocks.named(character, self.stock)
        character.remedies = [held for held in character.remedies if held.stock != name]
        game.tell(StockChanged(character.tag, name, -character.stocks.pop(name).left, None))


class HandOver(Command):
    """Moves so many of a stock from one character to another, with the use of the remedies that it pays for."""

    title = "{character} gives {receiver} {count} × {stock}"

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
        _add(game, giver, name, -self.count)
        theirs = stocks.opened(receiver, name)
        for held in (held for held in giver.remedies if held.stock == name):
            hold(game, receiver, replace(held, stock=theirs))
        _add(game, receiver, theirs, self.count)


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
        game.tell(Corrected(patient.tag, f"no more ward against {' or '.join(ward.against)}", patient.health))


def hold(game: Game, character: Character, new: Held) -> None:
    if new in character.remedies:
        return
    others = [
        held for held in character.remedies if (held.remedy, held.rank, held.stock) != (new.remedy, new.rank, new.stock)
    ]
    if len(others) >= MOST_HELD:
        raise invalid(f"{character.name} can hold at most {MOST_HELD} remedies.", "remedy")
    character.remedies, remedy = [*others, new], game.remedy(new.remedy)
    game.tell(RemedyHeld(character.tag, remedy.name, new.rank if remedy.has_ranks else None))


def check_ward(game: Game, ward: WardFields, field: str) -> None:
    if ward.advantage and not game.rules.checks.has_advantage:
        raise invalid(f"{game.rules.label} has no Advantage.", field)


def _add(game: Game, character: Character, name: str, by: int) -> None:
    stock = character.stocks[name]
    if stock.left + by < 0:
        raise Refusal(
            "supplies", f"{character.name} has {f'only {stock.left:,}' if stock.left else 'nothing'} left of {name}."
        )
    if stock.left + by > (most := MOST_HEALTH if stock.max is None else stock.max):
        raise not_applicable(f"{character.name}'s {name} holds at most {most:,}.")
    stocks.change(game, character, name, by, "set")
