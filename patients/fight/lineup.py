"""Who is about to fight, and in what order: those typed, and those whose players have sent their initiative."""

from collections.abc import Collection
from difflib import get_close_matches
from itertools import count
from typing import Any, NamedTuple

from patients.fight import typed_order
from patients.fight.typed_order import Typed
from rules.commands.fights import MOST_PLACES
from rules.game import Game
from rules.refusal import invalid
from rules.state import Character
from rules.values.names import name_key


class Entrant(NamedTuple):
    name: str
    initiative: float | None
    about: str
    is_sent: bool = False
    meant: str = ""  # a character whose name is close to this bare one

    @property
    def typed(self) -> str:
        """A sent initiative stays out of the line, so that the player can still correct it."""
        return typed_order.written(self.name, None if self.is_sent else self.initiative)

    @property
    def if_meant(self) -> str:
        return typed_order.written(self.meant, self.initiative)


def named(game: Game, line: str, sent: dict[int, int], taken: Collection[str] = ()) -> list[Entrant]:
    """A hero may go by one word of their name. A bare name that repeats, or is `taken`, gets a number."""
    known = [one.name for one in game.cast.principals()]
    typed = typed_order.read(line, known)
    if len(typed) > MOST_PLACES:
        raise invalid(f"A fight can have at most {MOST_PLACES} places.", "order")
    used = {name_key(name) for name in taken}
    in_full = used | {name_key(one.name) for one in typed}
    unnamed = {name_key(name): name for name in known if name_key(name) not in in_full}
    heroes = [one for one in game.cast.party() if name_key(one.name) in unnamed]
    found = []
    for one in typed:
        if character := game.cast.find(one.name) or _by_one_word(one.name, heroes):
            if name_key(character.name) in used:
                raise invalid(f"{character.name} is in the order already.", "order")
            found.append(_entrant(character, one.initiative, sent))
        else:
            found.append(_bare(game, one, used, unnamed))
        used.add(name_key(found[-1].name))
    return found


def lineup(game: Game, line: str, sent: dict[int, int], without: Collection[str], by_number: bool) -> list[Entrant]:
    """A line that names no hero means all of them."""
    found = named(game, line, sent)
    names = {one.name for one in found}
    party = [one for one in game.cast.in_play() if not one.npc]
    everyone = not any(one.name in names for one in game.cast.party())
    for one in game.cast.in_play():
        if one.name not in names and one.name not in without and (one.number in sent or (everyone and one in party)):
            found.append(_entrant(one, None, sent))
    if by_number:
        found.sort(key=lambda one: (one.initiative is None, -(one.initiative or 0)))
    return found


def as_fields(entrants: list[Entrant]) -> dict[str, Any]:
    rolled = {one.name: int(one.initiative) for one in entrants if one.initiative is not None}
    return {"order": [one.name for one in entrants], "initiative": rolled}


def _entrant(character: Character, initiative: float | None, sent: dict[int, int]) -> Entrant:
    if not character.in_play:
        return Entrant(character.name, initiative, f"{'dead' if character.dead else 'benched'}, so skipped")
    if initiative is None and character.number in sent:
        return Entrant(character.name, sent[character.number], "sent from their phone", is_sent=True)
    return Entrant(character.name, initiative, "NPC" if character.npc else "")


def _by_one_word(word: str, heroes: list[Character]) -> Character | None:
    fitting = [one for one in heroes if name_key(word) in name_key(one.name).replace(",", " ").split()]
    if len(fitting) > 1:
        raise invalid(f"Is “{word}” {' or '.join(one.name for one in fitting[:4])}? Type more of the name.", "order")
    return fitting[0] if fitting else None


def _bare(game: Game, typed: Typed, used: set[str], unnamed: dict[str, str]) -> Entrant:
    name, key = typed.name, name_key(typed.name)
    if key in used:
        numbered = (f"{name} {number}" for number in count(2))
        name = next(one for one in numbered if name_key(one) not in used and not game.cast.find(one))
    close = [one for one in unnamed if one.startswith(key) or key in one.split()]
    close = close or get_close_matches(key, list(unnamed)[:MOST_PLACES], 1, 0.75)
    return Entrant(name, typed.initiative, "no sheet", meant=unnamed[close[0]] if close else "")
