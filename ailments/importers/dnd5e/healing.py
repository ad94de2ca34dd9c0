"""A character's spells, features and potions, as the remedies and stocks of a sheet."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..reading import Entry
from ..text import slug
from .sheet import note, within

RANKS = range(1, 10)
SPELLS = {
    "Spare the Dying": 0, "Cure Wounds": 1, "Healing Word": 1, "Lesser Restoration": 2, "Mass Healing Word": 3,
    "Revivify": 3, "Mass Cure Wounds": 5,
}  # fmt: skip
ROLLED_SPELLS = {"Cure Wounds", "Healing Word", "Mass Healing Word", "Mass Cure Wounds"}
THINGS = {
    "Potion of Healing": "potion healing", "Potion of Healing (Greater)": "potion healing greater",
    "Potion of Healing (Superior)": "potion healing superior", "Potion of Healing (Supreme)": "potion healing supreme",
    "Healer's Kit": "healers kit", "Antitoxin": "antitoxin", "Goodberry": "goodberry",
}  # fmt: skip
NO_PART_OF_A_NAME = {"of", "vial", "common", "standard", "legacy", "2014", "2024"}
PLURALS = {"potions": "potion", "goodberries": "goodberry"}
KIT_USES = 10
# Neither format marks these as healing, since they roll no dice for it.
HELPS = re.compile(
    r"\b(?:heal(?:s|ing|er|ers)?|cure|(?:lesser|greater)-restoration|restorative|restoring|revivify"
    r"|resurrection|raise-dead|reincarnate|goodberry"
    r"|regenerat(?:e|ion)|protection-from-poison|elixir-of-health|vitality|ointment|periapt|death-ward)\b"
)
# The caster level at which each slot of a rank is gained.
SLOTS_GAINED = [(1, 1, 2, 3), (3, 3, 4), (5, 5, 6), (7, 8, 9), (9, 10, 18), (11, 19), (13, 20), (15,), (17,)]


class Uses(NamedTuple):
    left: int
    most: int
    refills: str | None


def slots_at(caster_level: int) -> dict[int, int]:
    return {rank: sum(level <= caster_level for level in gained) for rank, gained in enumerate(SLOTS_GAINED, 1)}


def pact_slots_at(level: int) -> tuple[int, int]:
    """How many, and their rank."""
    return sum(gained <= level for gained in (1, 2, 11, 17)), min(5, (level + 1) // 2)


def spell_named(*names: str) -> str | None:
    written = {slug(re.sub(r"\(.*", "", name)) for name in names}
    return next((spell for spell in SPELLS if slug(spell) in written), None)


def thing_named(*names: str) -> str | None:
    """In any order: "Greater Healing Potion" is "Potion of Healing (Greater)"."""
    for name in names:
        words = {PLURALS.get(word, word) for word in slug(name).split("-")} - NO_PART_OF_A_NAME
        if found := next((thing for thing, own in THINGS.items() if words == set(own.split())), None):
            return found
    return None


def sounds_like_healing(name: str) -> bool:
    return bool(HELPS.search(slug(name)))


@dataclass
class Healing:
    """Collects what a character can heal with. Slots come first, since spells are held at each rank that has some."""

    disciple_of_life: bool = False
    slots: list[tuple[int, str, Uses]] = field(default_factory=list)
    stocks: dict[str, dict[str, Any]] = field(default_factory=dict)
    remedies: dict[tuple[str, int | None, str | None], dict[str, Any]] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    unprepared: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def add_slots(self, rank: int, left: int, most: int, pact: bool = False) -> None:
        if most > 0 and rank in RANKS:
            name, refills = ("Pact slots", "short_rest") if pact else (f"Level {rank} slots", "long_rest")
            self.slots.append((rank, name, Uses(left, most, refills)))

    def add_spell(self, spell: str, mod: int) -> None:
        if not SPELLS[spell]:
            self._hold(spell)
            return
        slots = [slot for slot in self.slots if slot[0] >= SPELLS[spell]]
        for rank, stock, uses in slots:
            self._cast(spell, rank, mod + self._disciples_bonus(spell, rank), stock, uses)
        if not slots:
            self.unread.append(f"{spell} (no slot to cast it with)")

    def add_free_spell(self, spell: str, mod: int, uses: Uses | None) -> None:
        """One that is cast without a slot, so many times or at will."""
        if SPELLS[spell] and uses:
            self._cast(spell, SPELLS[spell], mod, f"{spell} uses", uses)
        else:
            self._hold(spell, SPELLS[spell] or None, mod=mod)

    def add_thing(self, thing: str, count: int, used: int = 0) -> None:
        left = max(0, count * KIT_USES - used) if thing == "Healer's Kit" else count
        if left > 0:
            self.stocks.setdefault(thing, {"left": 0})["left"] += left
            self._hold(thing, stock=thing)

    def add_lay_on_hands(self, left: int, most: int) -> None:
        self._stock("Lay on Hands", Uses(left, most, "long_rest"))
        self._hold("Lay on Hands", stock="Lay on Hands")
        self._hold("Lay on Hands (Purify)", stock="Lay on Hands", cost=5)

    def add_second_wind(self, left: int, most: int, fighter_level: int, level: int) -> None:
        """With several uses it is the 2024 feature, which a short rest doesn't fill."""
        self._stock("Second Wind", Uses(left, most, "short_rest" if most == 1 else "long_rest"))
        own_dice: dict[str, Any] = {"heals": f"1d10+{fighter_level}"} if 0 < fighter_level < level else {}
        self._hold("Second Wind", stock="Second Wind", **own_dice)
        if most > 1:
            self.remarks.append(
                "Second Wind refills at a long rest. The one use that a short rest gives is yours to add."
            )

    def write(self, entry: Entry) -> None:
        entry.fields |= {"stocks": self.stocks, "remedies": list(self.remedies.values())}
        held = {remedy for remedy, *_ in self.remedies}
        note(entry, "Healing that was seen and not understood", self.unread)
        note(entry, "Not prepared, and left out", (spell for spell in self.unprepared if spell not in held))
        entry.notes += dict.fromkeys(self.remarks)

    def _disciples_bonus(self, spell: str, rank: int) -> int:
        if not self.disciple_of_life or spell not in ROLLED_SPELLS:
            return 0
        self.remarks.append("Disciple of Life is counted in the modifier of each healing spell.")
        return 2 + rank

    def _cast(self, spell: str, rank: int, mod: int, stock: str, uses: Uses) -> None:
        self._stock(stock, uses)
        self._hold(spell, rank, mod=mod, stock=stock)

    def _stock(self, name: str, uses: Uses) -> None:
        self.stocks[name] = {"left": within(uses.left, uses.most), "max": uses.most, "refills": uses.refills}

    def _hold(self, remedy: str, rank: int | None = None, **fields: Any) -> None:
        held = {"remedy": remedy} | ({"rank": rank} if rank else {}) | fields
        self.remedies.setdefault((remedy, rank, fields.get("stock")), held)
