"""What the editor points out about an entry that is valid, but probably not what its author meant. None stops Save."""

from patients.wording.forms import presenter_of
from rules.game import Game
from rules.library import BaseAilment
from rules.library.catalogue import LibraryEntry
from rules.library.injuries import Injury
from rules.past.mentions import HiddenNpcs

MOST_CAUTIONS = 3  # they stand beside Save, where there is little room


def about(entry: LibraryEntry, game: Game) -> list[str]:
    hidden = HiddenNpcs(game)
    cautions = [hidden.warning(text) for text in _words_for_players(entry)]
    if isinstance(entry, BaseAilment):
        cautions.append(presenter_of(entry).warning(game.settings.round_length))
    return list(filter(None, cautions))[:MOST_CAUTIONS]


def _words_for_players(entry: LibraryEntry) -> list[str]:
    """Its texts that reach a phone exactly as they were typed."""
    if isinstance(entry, BaseAilment):
        return [*entry.every_symptom, *(clue.text for clue in entry.clues)]
    if isinstance(entry, Injury):
        return [entry.name, entry.description, entry.scar]
    return []
