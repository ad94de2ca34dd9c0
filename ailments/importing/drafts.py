"""Entries on their way into a campaign: their names settled, their faults found, and the command that saves them."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from ailments.importers import Entry, Reading, label
from ailments.importers.nodes import Node
from ailments.importing import holdings
from rules.commands.characters import EditCharacter, ImportCharacter
from rules.game import Game
from rules.library import Ailment, read_ailment
from rules.refusal import Refusal
from rules.sheet import SheetRules
from rules.state import Character
from rules.values import effort
from rules.values.names import ByName, name_key
from rules.values.validation import validate

ADDED_TO = ("equipment", "feats", "powers")  # a file knows nothing of the relic or the feat that the GM handed out


@dataclass
class Existing:
    """What the campaign already holds."""

    characters: ByName[Character] = field(default_factory=ByName)
    ailments: ByName[Ailment] = field(default_factory=ByName)
    remedies: dict[int, str] = field(default_factory=dict)  # names by number
    sheet: SheetRules = field(default_factory=SheetRules)

    @classmethod
    def in_game(cls, game: Game) -> "Existing":
        characters = ByName((character.name, character) for character in game.cast.everyone())
        ailments = ByName((ailment.name, ailment) for ailment in game.library.ailments.values())
        remedies = {number: remedy.name for number, remedy in game.remedies.items()}
        return cls(characters, ailments, remedies, game.rules.sheet)

    def names(self, of_characters: bool) -> ByName[Character] | ByName[Ailment]:
        return self.characters if of_characters else self.ailments


@dataclass
class Draft:
    entry: Entry
    is_character: bool
    chosen: bool
    shown: list[str] = field(default_factory=list)  # the fields that the page has opened for correction
    updates: str = ""  # the name key of the namesake that the GM was offered to update
    renamed: bool = False  # the GM would rather add it as `other_name`
    other_name: str = ""
    unread: dict[str, list[str]] = field(default_factory=dict)  # by field, a correction that can't be read, and why
    queried: list[str] = field(default_factory=list)  # unknown words that the GM has been asked about

    @property
    def name(self) -> str:
        return self.other_name if self.renamed else self.entry.name

    @property
    def key(self) -> tuple[bool, str]:
        return self.is_character, name_key(self.name)

    @property
    def is_update(self) -> bool:
        return bool(self.updates) and self.updates == name_key(self.name) and not self.renamed

    @property
    def needs_answers(self) -> bool:
        """A character who is only updated keeps the values that the file lacks."""
        return bool(self.entry.asks) and not (self.is_character and self.is_update)

    @property
    def notes(self) -> list[str]:
        health = self.entry.fields.get("health")
        if health is not None and self.is_update:
            return [
                *self.entry.notes,
                f"Left over: the file has them at {health}. An update keeps the damage taken in play, unless it takes "
                "current values.",
            ]
        if health == 0:
            return [*self.entry.notes, "The file has them at 0, so they fall as soon as they are imported."]
        return self.entry.notes

    def exists(self, existing: Existing) -> bool:
        return name_key(self.name) in existing.names(self.is_character)

    def offer_update(self, existing: Existing) -> None:
        """Updating a namesake is the default, and a free name stands ready as the other choice."""
        self.updates = name_key(self.entry.name) if self.exists(existing) else ""
        if self.updates:
            self.other_name = _free(self.entry.name, existing.names(self.is_character))

    def faults(self, existing: Existing) -> dict[str, str]:
        """Why it can't be saved yet, by field."""
        fields = self.fields(existing)
        faults: dict[str, str] = {}
        try:
            if self.is_character:
                validate(EditCharacter if self.is_update else ImportCharacter, fields | {"do": "import"})
            else:
                read_ailment(fields)
        except Refusal as refusal:
            faults = refusal.fields
        faults |= {path: why for path, (_, why) in self.unread.items()}
        return faults | self.entry.asks if self.needs_answers else faults

    def fields(self, existing: Existing) -> dict[str, Any]:
        namesake = existing.characters.get(self.name) if self.is_character and self.is_update else None
        return (self.merged_with(namesake) if namesake else self.entry.fields) | {"name": self.name}

    @property
    def for_an_update(self) -> dict[str, Any]:
        passed_over = {"health", *self.entry.current, *self.entry.assumed}
        return {name: value for name, value in self.entry.fields.items() if name not in passed_over}

    @property
    def current(self) -> dict[str, Any]:
        """What the file says of things that play changes."""
        fields = self.entry.fields
        unhurt = {"health": fields.get("max_health")} if "health" in self.entry.current else {}
        given = unhurt | {name: fields[name] for name in ("health", *self.entry.current) if name in fields}
        return {name: Node(value).whole if name == "health" else value for name, value in given.items()}

    def merged_with(self, character: Character) -> dict[str, Any]:
        read = self.for_an_update
        return read | {name: [*getattr(character, name), *read[name]] for name in ADDED_TO if name in read}


def add_drafts(drafts: list[Draft], reading: Reading, existing: Existing) -> None:
    """A repeat is passed over, and another entry of the same name is numbered."""
    effort.spend(10 * (len(reading.characters) + len(reading.ailments)))
    for is_character, entries in ((True, reading.characters), (False, reading.ailments)):
        used = {draft.key[1]: draft.entry.fields for draft in drafts if draft.is_character == is_character}
        every_name = {*used, *existing.names(is_character)}
        numbered: dict[str, int] = {}
        for entry in entries:
            key = name_key(entry.name)
            holdings.fit_library(entry, existing.remedies.values())
            if used.get(key) == entry.fields:
                continue
            if key in used or (entry.unnamed and key in every_name):
                _number(entry, every_name if entry.unnamed else used, numbered)
            used[name_key(entry.name)] = entry.fields
            every_name.add(name_key(entry.name))
            drafts.append(Draft(entry, is_character, chosen=not entry.extra))
            drafts[-1].offer_update(existing)


def command(drafts: Iterable[Draft], existing: Existing, take_current: bool = False) -> dict[str, Any]:
    chosen = [draft for draft in drafts if draft.chosen]
    return {
        "do": "import",
        "take_current": take_current,
        "characters": [
            draft.fields(existing) | (draft.current if take_current and draft.is_update else {})
            for draft in chosen
            if draft.is_character
        ],
        "ailments": [draft.fields(existing) for draft in chosen if not draft.is_character],
    }


def explain(draft: Draft, faults: dict[str, str]) -> str:
    """The faults in a sentence or two that say where in the file to look."""
    said = (why if path in draft.entry.asks else f"{label(path)}: {why}" for path, why in faults.items())
    where = f"{draft.name} ({draft.entry.source.lower()})" if draft.entry.source else draft.name
    return f"{where:.140}: {' '.join(said)}"


def _number(entry: Entry, taken: Container[str], numbered: dict[str, int]) -> None:
    if not entry.unnamed:
        entry.notes.append(f"Another entry is called {entry.name}, so this one is numbered.")
    key = name_key(entry.name)
    entry.fields["name"] = _free(entry.name, taken, numbered.get(key, 2))
    numbered[key] = int(entry.name.rpartition(" ")[2])


def _free(name: str, taken: Container[str], first: int = 2) -> str:
    names = (f"{name:.110} {number}" for number in count(first))
    return next(other for other in names if name_key(other) not in taken)
