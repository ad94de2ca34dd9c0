"""Entries on their way into a campaign: which are ticked, and what each is to be called."""

import secrets
from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any

from ailments.importers.reading import SHELVES, Entry, Reading
from ailments.importing import holdings
from rules.commands.importing import MOST_LOOKED_UP_SINGLY, Shelver
from rules.game import Game
from rules.values import effort
from rules.values.names import name_key

ROOM_FOR_A_NAME = 105  # leaves room for a number after it


@dataclass
class Draft:
    number: int
    shelf: str
    entry: Entry
    chosen: bool
    read_as: str  # the name by which the other entries of its file know it
    updates: str = ""  # the name key of the namesake that the GM was offered to update
    renamed: bool = False  # the GM would rather add it as `other_name`
    other_name: str = ""
    typed: dict[str, list[str]] | None = None  # a correction that was begun and not finished

    @property
    def name(self) -> str:
        if self.renamed:
            return self.other_name
        return self.entry.name

    @property
    def noun(self) -> str:
        if self.entry.fields.get("npc"):
            return "NPC"
        return SHELVES[self.shelf]

    @property
    def is_character(self) -> bool:
        return self.shelf == "characters"

    @property
    def is_update(self) -> bool:
        return not self.renamed and self.updates == name_key(self.name) != ""

    @property
    def questions(self) -> dict[str, str]:
        """What the GM must answer first, by field. A character who is only updated keeps what the file lacks."""
        if self.is_character and self.is_update:
            return {}
        return self.entry.asks

    def notes(self, take_current: bool) -> list[str]:
        notes = list(self.entry.notes)
        health = self.entry.fields.get("health")
        if not self.is_character:
            return notes
        if self.is_update:
            notes += [f"{why} The sheet keeps its value." for why in self.entry.asks.values()]
        if health is not None and self.is_update and not take_current:
            kept = "An update keeps the damage taken in play, unless it takes current values."
            notes.append(f"Left over: the file has them at {health}. {kept}")
        elif health == 0:
            notes.append("The file has them at 0, so they fall as soon as they are imported.")
        return notes


class Namesakes:
    """Finds what the campaign already holds under a name."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.shelver = Shelver(game)

    def find(self, shelf: str, name: str) -> Any:
        if shelf == "characters":
            return self.game.cast.find(name)
        return self.shelver.find(shelf, name)

    def expect_characters(self, count: int) -> None:
        """A few are looked up one by one. For many, it is quicker to load everyone."""
        if count > MOST_LOOKED_UP_SINGLY:
            self.game.cast.everyone()

    def free_name(self, shelf: str, name: str, also_taken: Container[str] = (), first: int = 2) -> str:
        """The name with the lowest number after it that nothing has. `also_taken` holds name keys."""
        number = first
        while True:
            numbered = f"{name[:ROOM_FOR_A_NAME]} {number}"
            if name_key(numbered) not in also_taken and not self.find(shelf, numbered):
                return numbered
            number += 1

    def is_of_another_form(self, draft: Draft) -> bool:
        """Whether an ailment's namesake is of another form, as a pool plague is to a staged one."""
        if draft.shelf != "ailments":
            return False
        namesake = self.find(draft.shelf, draft.entry.name)
        return namesake is not None and namesake.form != draft.entry.form

    def offer_update(self, draft: Draft) -> None:
        """Updating a namesake is the default, and a free name stands ready as the other choice."""
        draft.updates = ""
        draft.renamed = False
        if self.find(draft.shelf, draft.entry.name):
            draft.updates = name_key(draft.entry.name)
            draft.other_name = self.free_name(draft.shelf, draft.entry.name)


@dataclass
class Preview:
    """All that has been read and not yet saved."""

    drafts: list[Draft] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # about the files as a whole
    take_current: bool = False
    version: str = ""  # changes whenever drafts are added, so that a page can't act on drafts that it doesn't show

    @property
    def chosen(self) -> list[Draft]:
        return [draft for draft in self.drafts if draft.chosen]

    def add(self, reading: Reading, game: Game) -> list[Draft]:
        """Gives the new drafts."""
        namesakes = Namesakes(game)
        namesakes.expect_characters(len(reading.characters))
        count_before = len(self.drafts)
        remedies = [remedy.name for remedy in game.remedies.values()]
        for entry in reading.characters:
            holdings.fit_library(entry, remedies)
        for shelf in SHELVES:
            effort.spend(10 * len(reading.on_shelf(shelf)))
            self._add_shelf(shelf, reading.on_shelf(shelf), namesakes)
        self.notes = list(dict.fromkeys(self.notes + reading.notes))
        self.version = secrets.token_hex(8)
        return self.drafts[count_before:]

    def _add_shelf(self, shelf: str, entries: list[Entry], namesakes: Namesakes) -> None:
        """A repeat is passed over, and another entry of the same name is numbered."""
        listed = {name_key(draft.name): draft.entry.fields for draft in self.drafts if draft.shelf == shelf}
        last_numbers: dict[str, int] = {}  # so that a thousand of one name don't each count up from 2
        for entry in entries:
            read_as = entry.name
            key = name_key(read_as)
            if listed.get(key) == entry.fields:
                continue
            if key in listed or (entry.unnamed and namesakes.find(shelf, read_as)):
                entry.fields["name"] = namesakes.free_name(shelf, read_as, listed, last_numbers.get(key, 2))
                last_numbers[key] = int(entry.name.rpartition(" ")[2])
                if not entry.unnamed:
                    entry.notes.append(f"Another entry is called {read_as}, so this one is numbered.")
            listed[name_key(entry.name)] = entry.fields
            draft = Draft(len(self.drafts), shelf, entry, chosen=not entry.extra, read_as=read_as)
            namesakes.offer_update(draft)
            self.drafts.append(draft)
