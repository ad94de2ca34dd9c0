"""Finishing the name that is being typed: "-8 spi" offers "-8 Spider"."""

import re
from collections.abc import Iterator

from patients.row_field import names, venoms
from patients.row_field.row import Row

MOST_OFFERED = 5
_SHORTEST_START = 2
_LONGEST_NAME = 4  # in words

_FOR_A_VENOM = ("venom", "bite", "bites", "sting", "stings", "fangs")
_WHOLE_LINES = ("injury", "concentrating on ", "fast healing ", "stable", "dying", "dead")
_AFTER_AN_AMOUNT = ("bleed", "persistent ", "nonlethal", "saved", "temp", "exhaustion", "ailment")


def offered(text: str, row: Row) -> list[dict[str, str]]:
    """Each name that the end of the line begins, and the whole line with it. The foe whose turn it is leads."""
    found = _begun(text, row)
    own = _biter(text, row)
    if own:
        others = [other for other in found if names.key(other["line"]) != names.key(own["line"])]
        found = [own, *others]
    return found[:MOST_OFFERED]


def _biter(text: str, row: Row) -> dict[str, str] | None:
    """The foe whose turn it is, for a blow that ends in the start of their name, of their venom's, or of "bite"."""
    biter = venoms.whose_turn(row)
    blow = re.fullmatch(r"(-?[0-9][^ ]* (?:.* )?)([^\W\d]{2,})", text)
    if not biter or not blow:
        return None
    own_words = names.words_of(f"{biter.name} {biter.venom}")
    typed = names.key(blow[2])
    is_named = typed == names.words_of(biter.name)[-1] or set(own_words).intersection(names.words_of(blow[1]))
    if is_named or not any(word.startswith(typed) for word in (*own_words, *_FOR_A_VENOM)):
        return None
    return {"name": f"{biter.name}, with {biter.venom}", "line": blow[1] + biter.name}


def _begun(text: str, row: Row) -> list[dict[str, str]]:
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
