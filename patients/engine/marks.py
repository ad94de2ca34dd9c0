"""Keeps invisible marks out of a campaign, whichever page or program sends them."""

from collections.abc import Callable
from typing import Any

from patients.engine import documents
from patients.engine.library_rows import SHELVES
from rules.game import Game
from rules.values.unseen import with_each_text, without_marks


def cleaned(fields: Any, load_game: Callable[[], Game]) -> Any:
    """A command without invisible marks.

    An older campaign may hold a name with one, even beside its plain twin. A text that the
    campaign already holds is left as it is, so that each of the two can still be named.
    """
    if with_each_text(fields, without_marks) == fields:
        return fields
    held = _stored_text(load_game())

    def clean(text: str) -> str:
        name = text.rpartition(":")[0]  # of a dice key, such as "Bram:save"
        if f'"{text}"' in held or (name and f'"{name}"' in held):
            return text
        return without_marks(text)

    return with_each_text(fields, clean)


def _stored_text(game: Game) -> str:
    names = [entry.name for shelf in SHELVES for entry in getattr(game.library, shelf).values()]
    return documents.text([names, game.cast.everyone(), game.underway]).replace('\\"', '"')
