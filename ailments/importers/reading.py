"""What an importer hands back."""

import re
from dataclasses import dataclass, field
from typing import Any

from rules.refusal import invalid

MAX_BYTES = 5 * 1024 * 1024
MAX_CHARACTERS = 10_000
MAX_AILMENTS = 2_000
MAX_NAME = 80
MAX_PROSE = 2_000
LABELS = {
    "dc": "DC", "sup": "SUP", "npc": "NPC", "difficulty": "Diagnostic Difficulty", "hit_dice": "Hit Dice",
    "hit_dice_left": "Hit Dice left", "effect": "On a failure", "repeat": "Repeated save", "repeat.dc": "Repeat DC",
}  # fmt: skip


@dataclass
class Entry:
    """One character or ailment, in the fields of `add_character` or `add_ailment`."""

    fields: dict[str, Any]
    notes: list[str] = field(default_factory=list)
    asks: dict[str, str] = field(default_factory=dict)  # field -> why the GM must give it
    extra: bool = False  # came along with what the file is about: offered, but not taken unless chosen
    unnamed: bool = False  # the name is a placeholder, so it must never update a namesake
    source: str = ""  # where in the file it stands, if its name is not enough to find it
    current: list[str] = field(default_factory=list)  # fields that play changes, which an update takes only if asked
    assumed: list[str] = field(default_factory=list)  # fields that were guessed, which an update never takes

    @property
    def name(self) -> str:
        return str(self.fields["name"])

    @property
    def form(self) -> str:
        """An ailment's: staged, simple or pool."""
        if "stages" in self.fields:
            return "staged"
        return "simple" if "effect" in self.fields else "pool"

    def set_health(self, most: int, now: int | None) -> None:
        """Someone unhurt gets no `health`, so that a corrected maximum leaves them unhurt."""
        self.fields["max_health"] = most
        self.fields.pop("health", None)
        if now is not None:
            self.current.append("health")
            if now != most:
                self.fields["health"] = max(now, 0)

    def ask(self, name: str, why: str) -> None:
        self.fields.pop(name, None)
        self.asks[name] = why


@dataclass
class Reading:
    characters: list[Entry] = field(default_factory=list)
    ailments: list[Entry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def extend(self, other: "Reading") -> None:
        self.characters += other.characters
        self.ailments += other.ailments
        self.notes += other.notes
        check_count(len(self.characters), MAX_CHARACTERS, "characters")
        check_count(len(self.ailments), MAX_AILMENTS, "ailments")


def label(path: str) -> str:
    """A field as people call it: "stages.0.damage" is "Stage 1 damage"."""
    words = re.sub(r"^stages\.(\d+)", lambda stage: f"stage {int(stage[1]) + 1}", path)
    return LABELS.get(path) or re.sub("[._]", " ", words).capitalize()


def check_count(count: int, most: int, things: str) -> None:
    if count > most:
        raise invalid(f"An import takes at most {most:,} {things}. Split it into parts.")
