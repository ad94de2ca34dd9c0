"""What a healer could brew, and how much of it (M5)."""

from rules.body import stocks
from rules.care.visit import Visit
from rules.game import Game
from rules.library import Remedy
from rules.state import Character, Treatment

MOST_BATCHES = 10_000


def recipes(game: Game) -> list[int]:
    """The numbers of the remedies that can be brewed."""
    return [number for number, remedy in game.remedies.items() if remedy.recipe and not remedy.retired]


def ingredients(remedy: Remedy, batches: int) -> dict[str, int]:
    """What so many batches use up, by stock."""
    if remedy.recipe is None:
        return {}
    return {stock: count * batches for stock, count in stocks.merged(remedy.recipe.needs).items()}


def most_batches(game: Game, brewer: Character, remedy: int) -> int:
    """As many as their ingredients go to."""
    batches = MOST_BATCHES
    for stock, count in ingredients(game.remedy(remedy), 1).items():
        batches = min(batches, stocks.available(game, brewer, stock) // count)
    return batches


def visit(game: Game, brewer: Character, remedy: int, batches: int = 1) -> Visit:
    """The attempt to brew it, to weigh with `advice.weigh` or to make a command of."""
    return Visit(game, brewer, [], Treatment("brew", power=remedy, amount=batches))
