"""Finding the character whose number is in a page's address."""

from django.http import Http404

from rules.game import Game
from rules.state import Character


def find(game: Game, number: int) -> Character | None:
    """A larger number would name a row of another campaign."""
    if number >= 2**32:
        return None
    return game.cast.get(number)


def numbered(game: Game, number: int) -> Character:
    """The same, or a 404."""
    found = find(game, number)
    if not found:
        raise Http404
    return found
