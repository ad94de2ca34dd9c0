"""Named counts that remedies and journeys draw on, and their refilling (R6). Letter case makes no second stock."""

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
    for own in character.stocks:
        if name_key(own) == name_key(name):
            return own
    return None


def named(character: Character, name: str) -> str:
    """As `spelling`, but a stock that they lack is refused."""
    own = spelling(character, name)
    if own is None:
        raise invalid(f"{character.name} has no stock called “{name}”.", "stock")
    return own


def merged(amounts: dict[str, int]) -> dict[str, int]:
    """The same amounts, with two spellings of one stock added up under the first."""
    spellings: dict[str, str] = {}
    totals: dict[str, int] = {}
    for name, amount in amounts.items():
        first = spellings.setdefault(name_key(name), name)
        totals[first] = totals.get(first, 0) + amount
    return totals


def left(character: Character, name: str) -> int:
    own = spelling(character, name)
    if own is None:
        return 0
    return character.stocks[own].left


def set_aside(game: Game, character: Character, name: str) -> int:
    """How much of it is in use: a treatment is paid for when it ends, but nothing else may have that meanwhile."""
    total = 0
    for healer in game.cast.working.values():
        treatment = healer.treatment
        if treatment is None or not treatment.set_aside:
            continue
        owner = healer.number
        if treatment.from_pack:
            owner = treatment.patients[0]
        if owner != character.number:
            continue
        for stock, amount in treatment.set_aside.items():
            if name_key(stock) == name_key(name):
                total += amount
    return total


def available(game: Game, character: Character, name: str) -> int:
    """What is left, less what a running treatment will take."""
    return max(0, left(character, name) - set_aside(game, character, name))


def shortage(game: Game, character: Character, name: str) -> str:
    """A sentence that says how little they have of it."""
    free = available(game, character, name)
    amount = f"only {free:,}" if free else "nothing"
    if set_aside(game, character, name):
        return f"{character.name} has {amount} left of {name}, besides what is being used right now."
    return f"{character.name} has {amount} left of {name}."


def most(stock: Stock) -> int:
    if stock.max is None:
        return MOST_HEALTH
    return stock.max


def opened(character: Character, name: str) -> str:
    """The name of this stock, which they are given empty if they lack it."""
    own = spelling(character, name)
    if own:
        return own
    if len(character.stocks) >= MOST_STOCKS:
        raise invalid(f"{character.name} can have at most {MOST_STOCKS} stocks.", "stock")
    character.stocks[name] = Stock(0)
    return name


def change(
    game: Game, character: Character, name: str, by: int, why: Literal["set", "spent", "refilled", "brewed"]
) -> None:
    """Stops at nothing and at the maximum: the GM may have edited a stock since a treatment began."""
    own = spelling(character, name)
    if own is None:
        return
    stock = character.stocks[own]
    before = stock.left
    stock.left = max(0, min(before + by, most(stock)))
    if stock.left != before:
        game.tell(StockChanged(character.tag, own, stock.left - before, stock.left, why))
    set_timers(game, character)
    game.cast.touched.add(character.number)


def by_the_clock(stock: Stock) -> bool:
    """Whether it refills by 1 each stated time, and not at a rest."""
    return stock.refills is not None and stock.refills not in BY_RESTS


def set_timers(game: Game, character: Character) -> None:
    """A stock's time to refill counts from when it fell below its maximum."""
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
    """Any rest refills a "short_rest" stock, and only a longer one a "long_rest" stock."""
    for name, stock in character.stocks.items():
        if stock.refills == "short_rest" or (stock.refills == "long_rest" and rest != "short"):
            change(game, character, name, stock.max or 0, "refilled")
