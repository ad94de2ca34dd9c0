"""Where the GM's free text, such as a cause of damage, names a character."""

import re
from typing import NamedTuple

from rules.state import Character

_WORD = re.compile(r"\w+")
_NO_NAMES = frozenset({"the", "and", "for", "von", "van"})
_ARTICLE = re.compile(r"\b(?:an?|the)\s+$", re.IGNORECASE)


class Span(NamedTuple):
    start: int
    end: int


def of(character: Character, text: str) -> list[Span]:
    """A member of a crowd shares every word but the number with the rest, so only the whole name counts."""
    return spellings(character.name, text, whole=bool(character.crowd))


def spellings(name: str, text: str, whole: bool = False) -> list[Span]:
    """The whole name in any case, and any one word of it that the text capitalises, as in "Varn's dagger"."""
    parts = [word.casefold() for word in _WORD.findall(name)]
    folded = text.casefold()
    if not any(part in folded for part in parts):
        return []
    words = list(_WORD.finditer(text))
    keys = [word[0].casefold() for word in words]
    found = [
        Span(words[place].start(), words[place + len(parts) - 1].end())
        for place in range(len(words))
        if keys[place : place + len(parts)] == parts
    ]
    if whole:
        return found
    telling = {part for part in parts if len(part) > 2} - _NO_NAMES
    return found + [Span(*word.span()) for word in words if word[0][0].isupper() and word[0].casefold() in telling]


def replaced(text: str, names: list[tuple[Span, str]], kept: list[Span]) -> str:
    """Each span gives way to its name, with its article, unless it lies within one that is `kept`."""
    pieces, done, last = [], 0, None
    for span, name in sorted(names, key=lambda pair: (pair[0].start, -pair[0].end)):
        if span.end <= done or any(safe.start <= span.start and span.end <= safe.end for safe in kept):
            continue
        between = text[done : span.start]
        if between.strip() or name != last:
            pieces += [_ARTICLE.sub("", between), name]
        done, last = span.end, name
    return "".join([*pieces, text[done:]])
