"""Finding a remedy, a stock or a character by a few of its words."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rules.state import Character
from rules.values.fields import listed
from rules.values.names import name_key

MOST_NAMED = 8

# Unicode doesn't split these into a letter and an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th"})


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    """Its words as a hurried typist spells them: without capitals, accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", name_key(text)).translate(_PLAIN_LETTERS)
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return tuple(re.findall(r"[^\W_]+", bare.replace("'", "")))


def key(text: str) -> str:
    """What two spellings of a name share: "Zoë D'Arcy" is "zoe darcy"."""
    return " ".join(words_of(text))


def same(typed: str, names: Iterable[str]) -> list[str]:
    wanted = words_of(typed)
    if not wanted:
        return []
    return [name for name in names if words_of(name) == wanted]


def begun(typed: str, names: Iterable[str]) -> list[str]:
    """Those in which each typed word starts a word: "min pot" for Healing Potion (Minor)."""
    starts = words_of(typed)
    if not starts:
        return []
    found = []
    for name in names:
        if all(_has_start(name, start) for start in starts):
            found.append(name)
    return found


def spelt_out(typed: str, names: Iterable[str]) -> list[str]:
    """Those that have each typed word whole, singular or plural, so that a rat is no ration."""
    wanted = _singular(typed)
    if not wanted:
        return []
    found = [name for name in names if wanted <= _singular(name)]
    exact = [name for name in found if wanted == _singular(name)]
    return exact or found


def spoken_name(character: Character) -> str:
    """A foe is spoken of by their group: Ghoul, for Ghoul 2."""
    if character.foe:
        return character.foe.place
    return character.name


def which(choices: list[str]) -> str:
    if len(choices) > MOST_NAMED:
        choices = [*choices[:MOST_NAMED], "another"]
    return f"Which one: {listed(choices, 'or')}?"


def _has_start(name: str, start: str) -> bool:
    return any(word.startswith(start) for word in words_of(name))


def _singular(text: str) -> set[str]:
    return {re.sub(r"ies$", "y", word).removesuffix("s") for word in words_of(text)}
