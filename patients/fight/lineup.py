"""Who is about to fight, and in what order: those typed, and those whose players have sent their initiative."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any

from django.utils.text import capfirst

from patients.fight import plurals, typed_order
from patients.fight.typed_order import Typed
from patients.row_field import names
from patients.row_field.phrase import query
from rules.commands.fights import MOST_PLACES
from rules.game import Game
from rules.library.creatures import LONGEST_FOE_NAME, MOST_FOES, Creature
from rules.refusal import Refusal, invalid
from rules.state import Character
from rules.values.names import name_key


@dataclass(slots=True)
class Foes:
    """The foes that one name of the line makes."""

    name: str
    count: int
    creature: Creature | None
    fields: dict[str, Any]  # as a command takes them


@dataclass(slots=True)
class Entrant:
    """One place of the order to be."""

    name: str
    typed: Typed
    initiative: float | None
    about: str = ""
    character: Character | None = None
    foes: Foes | None = None
    is_sent: bool = False
    meant: str = ""  # a character or creature whose name is close to this bare one

    @property
    def in_the_line(self) -> str:
        """A sent initiative stays out of the line, so that the player can still correct it."""
        return typed_order.written(self.typed)

    @property
    def if_meant(self) -> str:
        return typed_order.written(replace(self.typed, name=self.meant))


@dataclass(slots=True)
class Lineup:
    entrants: list[Entrant] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def named(game: Game, line: str, sent: dict[int, int], taken: Collection[str] = ()) -> Lineup:
    """Those whom the line names. `sent` has the players' initiatives, and `taken` the names already in the order."""
    naming = _Naming(game, sent, taken)
    try:
        order = typed_order.read(line, naming.characters, [*naming.creatures, *taken])
    except Refusal as refusal:
        return Lineup(problems=[refusal.fields["order"]])
    if len(order.entries) > MOST_PLACES:
        return Lineup(problems=[f"A fight can have at most {MOST_PLACES} places."])

    found = Lineup(problems=order.problems)
    naming.set_aside(order.entries)
    for typed in order.entries:
        try:
            found.entrants.append(naming.entrant(typed))
        except Refusal as refusal:
            found.problems.append(refusal.message)
    if sum(entrant.foes.count for entrant in found.entrants if entrant.foes) > MOST_FOES:
        found.problems.append(f"A fight can have at most {MOST_FOES} foes.")
    return found


def lineup(game: Game, line: str, sent: dict[int, int], without: Collection[str], by_number: bool) -> Lineup:
    """A line that names no hero means all of them."""
    found = named(game, line, sent)
    entrants = found.entrants
    heroes = [entrant for entrant in entrants if entrant.character and not entrant.character.npc]
    # "Mira, ghoul, Bram" has no numbers, and is an order as it stands.
    is_ordered = bool(heroes) and all(entrant.initiative is None for entrant in entrants)

    listed = {entrant.name for entrant in entrants} | set(without)
    for character in game.cast.in_play():
        is_wanted = character.number in sent or not (heroes or character.npc)
        if is_wanted and character.name not in listed:
            entrants.append(_with_a_sheet(character, Typed(character.name), sent))
    if by_number and not is_ordered:
        roll_for_creatures(entrants)
        entrants.sort(key=_rank)
    return found


def roll_for_creatures(entrants: list[Entrant]) -> None:
    """A creature with no initiative typed rolls its own."""
    for entrant in entrants:
        if entrant.foes and entrant.foes.creature and entrant.initiative is None:
            entrant.foes.fields["roll_initiative"] = True


def initiatives(entrants: list[Entrant]) -> dict[str, int]:
    return {entrant.name: int(entrant.initiative) for entrant in entrants if entrant.initiative is not None}


def foes_of(entrants: list[Entrant]) -> list[dict[str, Any]]:
    """As starting or preparing a fight takes them."""
    found = []
    for entrant in entrants:
        if not entrant.foes:
            continue
        fields = {"name": entrant.foes.name, **entrant.foes.fields}
        if entrant.name != entrant.foes.name:
            fields["place"] = entrant.name
        found.append(fields)
    return found


def _rank(entrant: Entrant) -> tuple[bool, float, int]:
    return entrant.initiative is None, -(entrant.initiative or 0), -entrant.typed.bonus


def _with_a_sheet(character: Character, typed: Typed, sent: dict[int, int]) -> Entrant:
    entrant = Entrant(character.name, replace(typed, name=character.name), typed.initiative, character=character)
    if character.dead:
        entrant.about = "dead, so skipped"
    elif character.benched:
        entrant.about = "benched, so skipped"
    elif typed.initiative is None and character.number in sent:
        entrant.initiative, entrant.is_sent = sent[character.number], True
        entrant.about = "sent from their phone"
    elif character.npc:
        entrant.about = "NPC"
    return entrant


def _groups(game: Game) -> dict[str, Creature]:
    """Foes who are fighting serve as the pattern for more of their kind."""
    groups = {}
    for character in game.cast.principals():
        if character.foe and len(character.foe.place) <= LONGEST_FOE_NAME:
            name = character.foe.place
            groups[name] = Creature(name=name, health=character.max_health)
    return groups


class _Naming:
    """Finds who each name of one line is, and keeps two places from having one name."""

    def __init__(self, game: Game, sent: dict[int, int], taken: Collection[str]) -> None:
        self.game, self.sent = game, sent
        self.characters = {character.name: character for character in game.cast.principals() if not character.foe}
        self.creatures = {entry.name: entry for entry in game.library.creatures.values() if not entry.retired}
        self.groups = _groups(game)
        self.creatures = self.groups | self.creatures
        self.used = {name_key(name) for name in taken}
        self.unnamed: list[str] = []  # the characters whom a short or misspelt name could mean

    def set_aside(self, entries: list[Typed]) -> None:
        in_full = {names.key(name) for name in self.used} | {names.key(typed.name) for typed in entries}
        self.unnamed = [name for name in self.characters if names.key(name) not in in_full]

    def entrant(self, typed: Typed) -> Entrant:
        character = self._character(typed.name)
        creature = self._creature(typed)
        says_foe = typed.health is not None or typed.count is not None
        if character and not (character.npc and (says_foe or (creature and character.dead))):
            entrant = self._character_entrant(character, typed)
        elif creature or typed.health:
            entrant = self._foes(typed, creature)
        else:
            entrant = self._bare(typed)
        self.used.add(name_key(entrant.name))
        return entrant

    def _character(self, name: str) -> Character | None:
        """By the whole name, with or without its accents, or by one word of a hero's."""
        exact = self.game.cast.find(name)
        if exact and not exact.foe:
            return exact
        fitting = names.same(name, self.characters)
        if not fitting and not names.same(name, self.creatures):
            heroes = [hero for hero in self.unnamed if not self.characters[hero].npc]
            fitting = [hero for hero in heroes if names.key(name) in names.words_of(hero)]
        if len(fitting) > 1:
            raise invalid(f"Is “{name}” {' or '.join(fitting[:4])}? Type more of the name.")
        if fitting:
            return self.characters[fitting[0]]
        return None

    def _creature(self, typed: Typed) -> Creature | None:
        found = names.same(typed.name, self.creatures)
        if found:
            return self.creatures[found[0]]
        if typed.is_quoted:
            return None
        found = names.same(plurals.singular(typed.name), self.creatures)
        if found and typed.count is None:
            advice = f"how many? Type 4 {typed.name}. To only hold a place, put the name in quotation marks."
            raise query(typed.name, advice)
        if found:
            return self.creatures[found[0]]
        return None

    def _character_entrant(self, character: Character, typed: Typed) -> Entrant:
        if name_key(character.name) in self.used:
            raise invalid(f"{character.name} is in the order already.")
        if typed.health or typed.count is not None or typed.saves or typed.is_hidden:
            raise query(typed.name, f"{character.name} has a sheet, so type only an initiative.")
        return _with_a_sheet(character, typed, self.sent)

    def _foes(self, typed: Typed, creature: Creature | None) -> Entrant:
        if typed.count is None:
            count = 1
        else:
            count = typed.count
        if not 1 <= count <= MOST_FOES:
            raise query(f"{count} {typed.name}", f"a fight can have from 1 to {MOST_FOES} foes.")
        if len(typed.name) > LONGEST_FOE_NAME:
            raise query(typed.name, f"a foe's name can have at most {LONGEST_FOE_NAME} characters.")
        if creature:
            name = creature.name
        elif count > 1 and not typed.is_quoted:
            name = capfirst(plurals.singular(typed.name))
        else:
            name = capfirst(typed.name)

        fields: dict[str, Any] = {"count": count}
        if typed.health:
            fields["health"] = typed.health
        elif creature and creature is self.groups.get(name):
            fields["health"] = creature.health
        place = name
        number = 1
        while name_key(place) in self.used or names.same(place, self.characters):
            number += 1
            place = f"{name} ({number})"
        return Entrant(place, typed, typed.initiative, foes=Foes(name, count, creature, fields))

    def _bare(self, typed: Typed) -> Entrant:
        if typed.saves or typed.is_hidden:
            raise query(typed.name, "only a foe has saves or can hide. Give it health, as in hp20.")
        if typed.count is None:
            name = typed.name
        else:
            name = f"{typed.count} {typed.name}"
        place = name
        number = 1
        while name_key(place) in self.used or self.game.cast.find(place):
            number += 1
            place = f"{name} {number}"
        about = f"only holds a place: add hp20 to count its {self.game.rules.sheet.health_word}"
        return Entrant(place, typed, typed.initiative, about, meant=self._close_to(typed.name))

    def _close_to(self, name: str) -> str:
        key = names.key(name)
        known = {names.key(other): other for other in [*self.unnamed[:MOST_PLACES], *self.creatures]}
        for other in known:
            if re.search(rf"^{key}|\b{key}\b", other) or key.startswith(f"{other} "):
                return known[other]
        close = get_close_matches(key, known, 1, 0.75)
        if close:
            return known[close[0]]
        return ""
