"""Named counts that remedies and journeys draw on, and their refilling (R6)."""

from typing import Literal

from rules.events import StockChanged
from rules.game import Game
from rules.refusal import invalid
from rules.state import Character, RestKind, Stock
from rules.values.fields import MOST_HEALTH
from rules.values.names import name_key

MOST_STOCKS = 200
BY_RESTS = ("long_rest", "short_rest")


def spelling(character: Character, name: str) -> str | None:
    """The name under which they have this stock, if they do."""
    if name in character.stocks:
        return name
    return next((own for own in character.stocks if name_key(own) == name_key(name)), None)


def named(character: Character, name: str) -> str:
    if (own := spelling(character, name)) is None:
        raise invalid(f"{character.name} has no stock called “{name}”.", "stock")
    return own


def left(character: Character, name: str) -> int:
    own = spelling(character, name)
    return character.stocks[own].left if own else 0


def most(stock: Stock) -> int:
    return MOST_HEALTH if stock.max is None else stock.max


def opened(character: Character, name: str) -> str:
    """The name of this stock, which they are given empty if they lack it."""
    if own := spelling(character, name):
        return own
    if len(character.stocks) >= MOST_STOCKS:
        raise invalid(f"{character.name} can have at most {MOST_STOCKS} stocks.", "stock")
    character.stocks[name] = Stock(0)
    return name


def change(game: Game, character: Character, name: str, by: int, why: Literal["set", "spent", "refilled"]) -> None:
    """Stops at nothing and at the maximum: a stock may have shrunk since a treatment began."""
    if not (own := spelling(character, name)):
        return
    stock = character.stocks[own]
    was, stock.left = stock.left, max(0, min(stock.left + by, most(stock)))
    if stock.left != was:
        game.tell(StockChanged(character.tag, own, stock.left - was, stock.left, why))
    set_timers(game, character)
    game.cast.touched.add(character.number)


def by_the_clock(stock: Stock) -> bool:
    return stock.refills is not None and stock.refills not in BY_RESTS


def set_timers(game: Game, character: Character) -> None:
    for stock in character.stocks.values():
        if character.dead or not by_the_clock(stock) or stock.left >= (stock.max or 0):
            stock.due = None
        elif stock.due is None:
            stock.due = game.time + game.seconds(stock.refills or "")


def refill_due(game: Game, character: Character) -> None:
    for name, stock in character.stocks.items():
        if stock.due == game.time:
            stock.due = None
            change(game, character, name, 1, "refilled")


def refill_after(game: Game, character: Character, rest: RestKind) -> None:
    for name, stock in character.stocks.items():
        if stock.refills == "short_rest" or (stock.refills == "long_rest" and rest != "short"):
            change(game, character, name, stock.max or 0, "refilled")
