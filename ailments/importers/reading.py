"""What an importer hands back."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from rules.refusal import invalid

MAX_BYTES = 5 * 1024 * 1024
MAX_CHARACTERS = 10_000
MAX_AILMENTS = 2_000  # and as many on each other shelf of the library
MAX_NAME = 80
MAX_PROSE = 2_000

# The lists of a Reading, and what one entry of each is called. The import command has fields of the same names.
SHELVES = {
    "characters": "character",
    "creatures": "creature",
    "ailments": "ailment",
    "injuries": "injury",
    "remedies": "remedy",
    "powers": "power",
}
LABELS = {
    "dc": "DC",
    "sup": "SUP",
    "npc": "NPC",
    "difficulty": "Diagnostic Difficulty",
    "hit_dice": "Hit Dice",
    "hit_dice_left": "Hit Dice left",
    "temp_health": "Temporary health",
    "effect": "On a failure",
    "repeat": "Repeated save",
    "repeat.dc": "Repeat DC",
}
STAGE_PATH = re.compile(r"^stages\.(\d+)")
# “Amiri (Level 5)” and “Amiri - lvl 5”.
LEVEL_TAG = re.compile(r"(?i)(?<=\S) ?(?:[(\[](?:level|lvl|lv)\.? ?\d\d?[)\]]| [-–—] (?:level|lvl) \d\d?)$")


@dataclass
class Entry:
    """One character or library entry, in the fields of the command that adds it."""

    fields: dict[str, Any]
    notes: list[str] = field(default_factory=list)
    asks: dict[str, str] = field(default_factory=dict)  # field -> why the GM must give it
    extra: bool = False  # came along with what the file is about: offered, but not taken unless chosen
    unnamed: bool = False  # the name is a placeholder, so it must never update a namesake
    source: str = ""  # where in the file it stands, if its name is not enough to find it
    current: list[str] = field(default_factory=list)  # fields that play changes, which an update takes only if asked
    assumed: list[str] = field(default_factory=list)  # fields that were guessed, which an update never takes
    game: str = ""  # the published game whose numbers these are, if any: "pf2e" or "dnd5e"
    by_a_blow: bool = False  # an ailment that a creature's attack gives, so that it can be its venom
    family: str = ""  # shared by entries that name each other, as a creature and its venom do
    is_whole: bool = False  # it has every field, so an update keeps nothing of its namesake

    @property
    def name(self) -> str:
        return str(self.fields["name"])

    @property
    def form(self) -> str:
        """An ailment's: staged, simple or pool."""
        if "stages" in self.fields:
            return "staged"
        if "effect" in self.fields:
            return "simple"
        return "pool"

    def set_health(self, most: int, now: int | None) -> None:
        """Someone unhurt gets no `health`, so that a corrected maximum leaves them unhurt."""
        self.fields["max_health"] = most
        self.fields.pop("health", None)
        if now is None:
            return
        self.current.append("health")
        if now != most:
            self.fields["health"] = max(now, 0)

    def ask(self, name: str, why: str) -> None:
        self.fields.pop(name, None)
        self.asks[name] = why

    def name_by_kind(self) -> None:
        """Gives an ailment that has no name a placeholder, such as “Unnamed poison”."""
        noun = self.fields["kind"]
        if noun == "other":
            noun = "ailment"
        self.fields["name"] = f"Unnamed {noun}"
        self.unnamed = True


@dataclass
class Reading:
    characters: list[Entry] = field(default_factory=list)
    ailments: list[Entry] = field(default_factory=list)
    creatures: list[Entry] = field(default_factory=list)
    injuries: list[Entry] = field(default_factory=list)
    remedies: list[Entry] = field(default_factory=list)
    powers: list[Entry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def on_shelf(self, shelf: str) -> list[Entry]:
        entries: list[Entry] = getattr(self, shelf)
        return entries

    def every_entry(self) -> Iterator[Entry]:
        for shelf in SHELVES:
            yield from self.on_shelf(shelf)

    @property
    def is_empty(self) -> bool:
        return not any(self.on_shelf(shelf) for shelf in SHELVES)

    def extend(self, other: "Reading") -> None:
        self.notes += other.notes
        for shelf in SHELVES:
            entries = self.on_shelf(shelf)
            entries += other.on_shelf(shelf)
            most = MAX_CHARACTERS if shelf == "characters" else MAX_AILMENTS
            check_count(len(entries), most, shelf)

    def from_game(self, game: str) -> "Reading":
        """Marks every entry as one of this published game's."""
        for entry in self.every_entry():
            entry.game = game
        return self

    def offer_incomplete_entries(self) -> None:
        """An entry with a gap starts unticked, so that it doesn't hold up the complete ones."""
        if all(entry.asks or entry.extra for entry in self.every_entry()):
            return
        for entry in self.ailments + self.creatures:
            if entry.asks:
                entry.extra = True


def character_named(name: str) -> Entry:
    """“Amiri (Level 5)” is Amiri, so that her next level updates her."""
    return Entry({"name": LEVEL_TAG.sub("", name) or "Unnamed character"}, unnamed=not name)


def label(path: str) -> str:
    """A field as people call it: "stages.0.damage" is "Stage 1 damage"."""
    if path in LABELS:
        return LABELS[path]
    words = STAGE_PATH.sub(lambda stage: f"stage {int(stage[1]) + 1}", path)
    return words.replace(".", " ").replace("_", " ").capitalize()


def check_count(count: int, most: int, things: str) -> None:
    if count > most:
        raise invalid(f"An import takes at most {most:,} {things}. Split it into parts.")
