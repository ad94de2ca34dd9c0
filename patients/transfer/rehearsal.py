"""Tries an export's undo and redo in memory, to find that every state they lead to is sound."""

from collections.abc import Iterable
from dataclasses import fields
from functools import cache
from typing import Any, get_type_hints

import msgspec

from patients.engine import documents, library_rows
from patients.engine.changes import Changes, Pair, Side
from patients.engine.documents import Document
from patients.engine.library_rows import SHELVES
from patients.transfer.layout import About, Moment, Shelves
from patients.transfer.soundness import ailments_of, check_character, check_underway
from patients.transfer.strict import need, read, read_document, within
from rules.commands.shelving import MOST_ENTRIES
from rules.dice.source import DiceSource
from rules.game import Game
from rules.rule_sets import RULE_SETS
from rules.state import Character
from rules.timers import next_due
from rules.values.names import name_key

MISFIT = "It doesn't fit what the rest of the journal says"


class Rehearsal:
    """Starts at the campaign as it was exported."""

    def __init__(self, about: About, shelves: Shelves, characters: list[Character]) -> None:
        self.game = Game(RULE_SETS[about.rules], DiceSource(about.seed), next_number=about.next_number)
        self._dues: dict[int, int] = {}
        self._ailments: dict[int, set[int]] = {}
        self._moment = {field.name: getattr(about, field.name) for field in fields(Moment)}
        self._set_moment()
        with within("library"):
            for shelf, entries in shelves.items():
                self._shelve(shelf, entries)
        with within("characters"):
            for character in characters:
                self._add(character)
            self._check(character.number for character in characters)

    def apply(self, changes: Changes, side: Side) -> None:
        """The other side must be the state as it is."""
        game, time = self.game, self.game.time
        self._move(changes.campaign[1 - side], changes.campaign[side])
        changed_shelves = {shelf for shelf in SHELVES if getattr(changes, shelf)}
        for shelf in changed_shelves:
            self._change_shelf(shelf, getattr(changes, shelf), side)
        changed = [self._take_out(number, text, side) for number, text in changes.characters.items()]
        for character in filter(None, changed):
            self._add(character)
        affected = changes.characters.keys() | game.cast.working.keys()
        # Whoever may refer to a changed entry is checked again too.
        if changed_shelves & {"powers", "remedies"}:
            affected |= {holder.number for holder in game.cast.at_hand.values() if holder.cooldowns or not holder.crowd}
        if changes.injuries:
            affected |= {
                number for number, character in game.cast.at_hand.items() if character.injuries or character.cooldowns
            }
        if changes.ailments:
            affected |= {number for number, held in self._ailments.items() if not held.isdisjoint(changes.ailments)}
        self._check(affected)
        if game.time > time:
            need(min(self._dues.values(), default=game.time) >= game.time, "It leaves a timer in the past")

    def _move(self, old: Document, new: Document) -> None:
        need(old.keys() == new.keys() <= self._moment.keys(), MISFIT)
        for name in new:
            with within(name):
                shape = _moment_shapes()[name]
                need(read_document(shape, old[name]) == self._moment[name], MISFIT)
                self._moment[name] = read_document(shape, new[name])
        self._set_moment()

    def _set_moment(self) -> None:
        for name, value in self._moment.items():
            if name == "dice_position":
                self.game.dice.position = value
            else:
                setattr(self.game, name, value)

    def _change_shelf(self, shelf: str, pairs: dict[int, Pair], side: Side) -> None:
        entries = getattr(self.game.library, shelf)
        to_shelve = {}
        for number, pair in pairs.items():
            old, new = pair[1 - side], pair[side]
            need(old or new, MISFIT)
            present = entries.pop(number, None)
            if old is None:
                need(present is None, MISFIT)
            else:
                need(present == _entry(shelf, old), MISFIT)
            if new is not None:
                to_shelve[number] = new
        self._shelve(shelf, to_shelve)

    def _shelve(self, shelf: str, new: dict[int, Document]) -> None:
        game, entries = self.game, getattr(self.game.library, shelf)
        for number, document in new.items():
            with within(f"{shelf}, number {number}"):
                is_a_starter = shelf == "remedies" and number in game.rules.starter.remedies
                need(is_a_starter or 0 < number < game.next_number, "The campaign has not given out this number")
                entries[number] = entry = _entry(shelf, document)
                need(shelf != "ailments" or entry.form in game.rules.ailment_forms, "The rule set has no such ailments")
        if new:
            need(len(entries) <= MOST_ENTRIES, f"There are more than {MOST_ENTRIES:,} {shelf}")
            names = {name_key(entry.name) for entry in entries.values()}
            need(len(names) == len(entries), f"Two {shelf} share a name")

    def _take_out(self, number: int, text: msgspec.Raw, side: Side) -> Character | None:
        """Gives the character as they are to be. All leave before any returns, since names may change hands."""
        with within(f"character {number}"):
            pair: Pair = read(Pair, bytes(text))  # type: ignore[arg-type]
            old, new = pair[1 - side], pair[side]
            present = self.game.cast.at_hand.get(number)
            rest: Document = {}
            if present and old is not None and new is not None:
                need(old.keys() == new.keys(), MISFIT)
                rest = documents.document(present)
            need(old or new, MISFIT)
            if old is None:
                need(present is None, MISFIT)
            else:
                need(present == read_document(Character, rest | old), MISFIT)
            if present:
                self.game.cast.remove(present)
                self._dues.pop(number, None)
                del self._ailments[number]
            if new is None:
                character = None
            else:
                character = read_document(Character, rest | new)
            need(not character or character.number == number, MISFIT)
            return character

    def _add(self, character: Character) -> None:
        cast = self.game.cast
        taken = character.number in cast.at_hand or cast.find(character.name)
        need(not taken, f"Two characters have the name or number of {character.name[:120]}")
        cast.add(character)
        self._ailments[character.number] = ailments_of(character)
        due = next_due(character)
        if due is not None:
            self._dues[character.number] = due

    def _check(self, numbers: Iterable[int]) -> None:
        check_underway(self.game)
        for number in numbers:
            character = self.game.cast.at_hand.get(number)
            if character:
                check_character(self.game, character)


@cache
def _moment_shapes() -> dict[str, Any]:
    return get_type_hints(Moment, include_extras=True)


def _entry(shelf: str, document: Document) -> Any:
    """The engine knows an entry's class, but reads it as leniently as a command."""
    return read_document(type(library_rows.entry(shelf, document)), document)
