"""Whether the GM's free text, such as a cause of damage, names an NPC whom the players can't see (J3)."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property, lru_cache

from rules.cast import MOST_CHARACTERS
from rules.game import Game
from rules.values.fields import listed
from rules.values.names import name_key

MOST_NAMES_LISTED = 3
# These join the words of a name, and alone they give nobody away.
_JOINING_WORDS = frozenset({"the", "an", "of", "and", "for", "in", "on", "to", "von", "van", "de"})
# Each ending of a plural, with the ending of its singular.
_PLURALS = (
    *(("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe")),
    *(("men", "man"), ("i", "us"), ("ae", "a"), ("ice", "ouse"), ("eese", "oose"), ("children", "child")),
)


class HiddenNpcs:
    """The hidden NPCs, and foes who left while hidden. Make one for all the texts that are to be checked."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def warning(self, text: str) -> str:
        """What an editor says of words that players are told as typed, such as a clue. Empty if they name nobody."""
        names = self.named_in(text)
        if not names:
            return ""
        return f"“{text}” may give away {listed(names[:MOST_NAMES_LISTED])}, whom the players can't see."

    def named_in(self, text: str) -> list[str]:
        """Those of whose names this text holds a word. A crowd is given once, by its own name."""
        if not text:
            return []
        said = _with_singulars(words_of(text))
        named = [title for title, words in self._names if _holds_any(text, said, words)]
        return list(dict.fromkeys(named))

    @cached_property
    def _names(self) -> list[tuple[str, frozenset[str]]]:
        """What each is called in a warning, and their telling words. A crowd's members mostly share one pair."""
        titles = {}
        for character in self._game.cast.outlines():
            if character.is_hidden:
                titles[character.name] = character.crowd or character.name
        for name in self._game.underway.unseen_foes:
            titles.setdefault(name, name)
        return list(dict.fromkeys((title, telling_words(name)) for name, title in titles.items()))


def names_in(text: str, names: Iterable[str]) -> list[str]:
    """Those of which the text holds a word, in any letter case, plural or possessive."""
    said = _with_singulars(words_of(text))
    return [name for name in names if _holds_any(text, said, telling_words(name))]


def words_of(text: str) -> list[str]:
    """In lower case and without accents. An apostrophe ends a word, so that "Varn's" holds "varn"."""
    letters = unicodedata.normalize("NFKD", name_key(text))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.findall(r"[^\W\d_]+|\d+", plain)


@lru_cache(maxsize=MOST_CHARACTERS)
def telling_words(name: str) -> frozenset[str]:
    """A name's words, less its numbers, initials and joining words. A name of nothing else keeps them."""
    words = words_of(name)
    telling = [word for word in words if len(word) > 1 and not word.isdigit() and word not in _JOINING_WORDS]
    return frozenset(telling or words)


def _holds_any(text: str, said: set[str], words: frozenset[str]) -> bool:
    """`said` is the text's own words, with their singulars."""
    return bool(said & _with_singulars(words)) or _is_run_into(text, words)


def _with_singulars(words: Iterable[str]) -> set[str]:
    forms = set(words)
    for word in words:
        for plural, singular in _PLURALS:
            stem = word.removesuffix(plural)
            if stem != word and len(stem + singular) > 1:
                forms.add(stem + singular)
    return forms - (_JOINING_WORDS - set(words))


def _is_run_into(text: str, words: frozenset[str]) -> bool:
    """Chinese and Japanese put no space between words, so a name in their letters counts wherever it stands."""
    wide_words = [word for word in words if unicodedata.east_asian_width(word[0]) == "W"]
    return any(word in "".join(words_of(text)) for word in wide_words)
