"""What a character can heal with, in any game, as the remedies and stocks of a sheet."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .leftovers import note
from .reading import Entry
from .text import slug

NO_PART_OF_A_NAME = {"of", "vial", "common", "standard", "legacy", "2014", "2024"}
PLURALS = {"potions": "potion", "elixirs": "elixir", "antidotes": "antidote", "goodberries": "goodberry"}


class Uses(NamedTuple):
    left: int
    most: int
    refills: str | None


def thing_among(things: Iterable[str], *names: str) -> str | None:
    """In any order: "Greater Healing Potion" is "Potion of Healing (Greater)"."""
    written = [_words(name) for name in names]
    for thing in things:
        if _words(thing) in written:
            return thing
    return None


def within(count: int, most: int) -> int:
    return max(0, min(count, most))


def _words(name: str) -> set[str]:
    return {PLURALS.get(word, word) for word in slug(name).split("-")} - NO_PART_OF_A_NAME


@dataclass
class Healing:
    """Collects a character's remedies and stocks, and what could not be made into any."""

    stocks: dict[str, dict[str, Any]] = field(default_factory=dict)
    remedies: dict[tuple[str, int | None, str | None], dict[str, Any]] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    unprepared: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def hold(self, remedy: str, rank: int | None = None, **fields: Any) -> None:
        held: dict[str, Any] = {"remedy": remedy}
        if rank:
            held["rank"] = rank
        self.remedies.setdefault((remedy, rank, fields.get("stock")), held | fields)

    def set_stock(self, name: str, uses: Uses) -> None:
        self.stocks[name] = {"left": within(uses.left, uses.most), "max": uses.most, "refills": uses.refills}

    def add_to_stock(self, name: str, uses: Uses) -> None:
        """One that never refills has no maximum."""
        stock = self.stocks.get(name, {})
        left = stock.get("left", 0) + uses.left
        most = stock.get("max", 0) + uses.most
        if uses.refills:
            self.set_stock(name, Uses(left, most, uses.refills))
        else:
            self.stocks[name] = {"left": left}

    def add_thing(self, thing: str, count: int) -> None:
        if count > 0:
            self.add_to_stock(thing, Uses(count, count, None))
            self.hold(thing, stock=thing)

    def write(self, entry: Entry) -> None:
        if self.remedies:
            entry.fields["stocks"] = dict(sorted(self.stocks.items()))
            entry.fields["remedies"] = list(self.remedies.values())
        held = {remedy for remedy, *_ in self.remedies}
        note(entry, "Healing that was seen and not understood", self.unread)
        note(entry, "Not prepared, and left out", (spell for spell in self.unprepared if spell not in held))
        entry.notes += dict.fromkeys(self.remarks)
