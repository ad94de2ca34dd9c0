"""Finishing the name that is being typed: "-8 spi" offers "-8 Spider"."""

import re
from collections.abc import Iterator

from patients.row_field import names
from patients.row_field.row import Row

MOST_OFFERED = 5
_SHORTEST_START = 2
_LONGEST_NAME = 4  # in words

_WHOLE_LINES = ("injury", "concentrating on ", "fast healing ", "stable", "dying", "dead")
_AFTER_AN_AMOUNT = ("bleed", "persistent ", "nonlethal", "saved", "temp", "exhaustion", "ailment")


def offered(text: str, row: Row) -> list[dict[str, str]]:
    """Each name that the end of the line begins, and the whole line with it."""
    starts = [word.start() for word in re.finditer(r"(?<![^\s,(])[^\W\d]", text)][-_LONGEST_NAME:]
    if not starts or text.endswith((" ", ",")):
        return []
    for start in starts:
        typed = names.key(text[start:])
        if len(typed) < _SHORTEST_START:
            continue
        known = dict.fromkeys(_names(row, opens_the_line=start == 0))
        if any(names.key(name) == typed for name in known):
            return []
        found = [name for name in known if names.key(name).startswith(typed)]
        if not row.vocabulary.meaning(typed):
            found += [name for name in known if f" {typed}" in names.key(name) and name not in found]
        if found:
            return [{"name": name.strip(), "line": text[:start] + name} for name in found[:MOST_OFFERED]]
    return []


def _names(row: Row, opens_the_line: bool) -> Iterator[str]:
    """The likeliest come first."""
    game = row.game
    if opens_the_line:
        yield from row.vocabulary.names_of("condition")
        for character in game.cast.in_play():
            yield from (game.remedy(held.remedy).name for held in character.remedies)
        yield from _WHOLE_LINES
        yield from row.vocabulary.names_of("injury")
    else:
        yield from map(names.spoken_name, game.cast.in_play())
        yield from row.character.stocks
        yield from row.vocabulary.names_of("type")
        yield from _AFTER_AN_AMOUNT
        yield from row.vocabulary.names_of("condition")
    yield from row.vocabulary.names_of("ailment")
