"""Spotting a word of the game that is misspelt or cut short, such as "fier" or "exhaus"."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

from patients.row_field import names
from patients.row_field.phrase import Kind
from patients.row_field.vocabulary import Vocabulary

_SMALL_WORDS = (
    "an",
    "as",
    "at",
    "by",
    "in",
    "is",
    "it",
    "of",
    "on",
    "to",
    "up",
    "the",
    "for",
    "his",
    "her",
    "its",
    "via",
)
_SHORTEST_MEANT = 4
_LIKENESS_OF_LONG_WORDS = 0.85  # lets a word of 14 letters have two slips

_OFTEN_CUT_SHORT: tuple[Kind, ...] = ("type", "mark", "tally", "condition", "direction")
_OFTEN_MISSPELT: tuple[Kind, ...] = (*_OFTEN_CUT_SHORT, "save", "healing", "ailment", "unclear")

# Real words that are one slip from a word of the game, as "forge" is from "force".
_ORDINARY = frozenset(Path(__file__).with_name("ordinary_words.txt").read_text("utf-8").split())


def of_the_game(typed: str, vocabulary: Vocabulary) -> str | None:
    """The word of the game that a plain word was probably meant to be."""
    word = names.key(typed)
    if len(word) < 2 or word in vocabulary.meanings or word in _SMALL_WORDS:
        return None
    if word in _ORDINARY or word.removesuffix("s") in _ORDINARY:
        return None
    misspelt = closest(word, _spellings(vocabulary, _OFTEN_MISSPELT))
    if misspelt:
        return misspelt
    for spelling in _spellings(vocabulary, _OFTEN_CUT_SHORT):
        if spelling.startswith(word):
            return spelling
    return None


def of_a_foe(typed: str, vocabulary: Vocabulary) -> str | None:
    """The foe whose name is misspelt or cut short. As a mere cause, it would bring no venom."""
    word = names.key(typed)
    if len(word) < _SHORTEST_MEANT - 1 or word in vocabulary.meanings or word in _SMALL_WORDS:
        return None
    foes = [spelling for spelling, meaning in vocabulary.meanings.items() if meaning.kind == "plain" and meaning.name]
    for spelling in foes:
        if spelling.startswith(word):
            return vocabulary.meanings[spelling].name
    misspelt = closest(word, foes)
    if misspelt:
        return vocabulary.meanings[misspelt].name
    return None


def closest(typed: str, candidates: Iterable[str]) -> str | None:
    """The candidate that is one slip from what was typed. Few people slip on the first letter."""
    alike = []
    for candidate in candidates:
        starts_alike = candidate[:1] == typed[:1] or candidate[:2] == typed[1::-1]
        if starts_alike and abs(len(candidate) - len(typed)) <= 1:
            alike.append(candidate)
    length = max(len(typed), _SHORTEST_MEANT)
    one_slip = (length - 1) / length
    found = get_close_matches(typed, alike, 1, min(one_slip, _LIKENESS_OF_LONG_WORDS))
    if found:
        return found[0]
    return None


def _spellings(vocabulary: Vocabulary, kinds: tuple[Kind, ...]) -> list[str]:
    found = []
    for spelling, meaning in vocabulary.meanings.items():
        if meaning.kind in kinds and len(spelling) >= _SHORTEST_MEANT and " " not in spelling:
            found.append(spelling)
    return found
