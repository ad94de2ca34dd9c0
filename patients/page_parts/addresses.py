"""Finding the character whose number is in a page's address."""

from django.http import Http404

from rules.game import Game
from rules.state import Character


def find(game: Game, number: int) -> Character | None:
    """A larger number would name a row of another campaign."""
    return game.cast.get(number) if number < 2**32 else None


def numbered(game: Game, number: int) -> Character:
    if not (found := find(game, number)):
        raise Http404
    return found
