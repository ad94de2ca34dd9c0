"""Setting, changing and removing stocks (R6)."""

from typing import Annotated, Any

from pydantic import Field, WrapValidator

from rules.body import stocks
from rules.commands.base import Command, ForPatients, find, not_applicable
from rules.events import StockChanged
from rules.game import Game
from rules.refusal import Refusal, invalid
from rules.state import Character
from rules.time.durations import Length
from rules.values.fields import MOST_HEALTH, Name, Points, Schema, Whole
from rules.values.names import name_key

_RESTS = {"long rest": "long_rest", "short rest": "short_rest", "any rest": "short_rest", "never": None}


def _rest_or_length(text: Any, read_length: Any) -> Any:
    if isinstance(text, str):
        words = name_key(text).replace("_", " ").replace("-", " ")
        if words in _RESTS:
            return _RESTS[words]
    return read_length(text)


Refills = Annotated[Length, WrapValidator(_rest_or_length)]


class StockFields(Schema):
    """What is left out stays as it was. A stock that refills, and has no maximum yet, is full."""

    left: Points
    max: Points | None = None
    refills: Refills | None = None

    def put(self, game: Game, character: Character, name: str) -> None:
        name = stocks.opened(character, name)
        stock = character.stocks[name]
        was = stock.left
        stock.left = self.left
        if "max" in self.model_fields_set:
            stock.max = self.max
        if "refills" in self.model_fields_set and stock.refills != self.refills:
            stock.refills = self.refills
            stock.due = None
        if stock.refills and stock.max is None:
            stock.max = stock.left
        if stock.max is not None and stock.left > stock.max:
            raise invalid(f"{name} holds at most {stock.max:,}. Raise its maximum too.", "left")
        stocks.set_timers(game, character)
        game.tell(StockChanged(character.tag, name, stock.left - was, stock.left))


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
            add_to(game, character, stocks.named(character, self.stock), self.by)


class RemoveStock(Command):
    """With the remedies that it pays for."""

    title = "Remove {character}'s {stock}"

    character: Name
    stock: Name

    def run(self, game: Game) -> None:
        character = find(game, self.character, "character")
        name = stocks.named(character, self.stock)
        character.remedies = [held for held in character.remedies if held.stock != name]
        removed = character.stocks.pop(name)
        game.tell(StockChanged(character.tag, name, -removed.left, None))


def add_to(game: Game, character: Character, name: str, by: int) -> None:
    """Adds to a stock, or takes from it. What it can't hold or spare is refused."""
    stock = character.stocks[name]
    if -by > stocks.available(game, character, name):
        raise Refusal("supplies", stocks.shortage(game, character, name))
    most = stocks.most(stock)
    if stock.left + by > most:
        raise not_applicable(f"{character.name}'s {name} holds at most {most:,}.")
    stocks.change(game, character, name, by, "set")
