"""Fifth edition's healing spells, features and potions, whichever tool they come from."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ..healing import Healing, Uses, thing_among
from ..text import slug

RANKS = range(1, 10)
# Each with its lowest rank. A cantrip has 0.
SPELLS = {
    "Spare the Dying": 0, "Cure Wounds": 1, "Healing Word": 1, "Lesser Restoration": 2, "Mass Healing Word": 3,
    "Revivify": 3, "Mass Cure Wounds": 5,
}  # fmt: skip
ROLLED_SPELLS = {"Cure Wounds", "Healing Word", "Mass Healing Word", "Mass Cure Wounds"}
THINGS = [
    "Potion of Healing", "Potion of Healing (Greater)", "Potion of Healing (Superior)", "Potion of Healing (Supreme)",
    "Healer's Kit", "Antitoxin", "Goodberry",
]  # fmt: skip
KIT_USES = 10
# Neither format marks these as healing, since they roll no dice for it.
HELPS = re.compile(
    r"\b(?:heal(?:s|ing|er|ers)?|cure|(?:lesser|greater)-restoration|restorative|restoring|revivify"
    r"|resurrection|raise-dead|reincarnate|goodberry"
    r"|regenerat(?:e|ion)|protection-from-poison|elixir-of-health|vitality|ointment|periapt|death-ward)\b"
)
# The caster level at which each slot of a rank is gained.
SLOTS_GAINED = [(1, 1, 2, 3), (3, 3, 4), (5, 5, 6), (7, 8, 9), (9, 10, 18), (11, 19), (13, 20), (15,), (17,)]


def slots_at(caster_level: int) -> dict[int, int]:
    """How many slots of each rank."""
    slots = {}
    for rank, gained_at in enumerate(SLOTS_GAINED, 1):
        slots[rank] = sum(level <= caster_level for level in gained_at)
    return slots


def pact_slots_at(level: int) -> tuple[int, int]:
    """How many, and their rank."""
    return sum(gained <= level for gained in (1, 2, 11, 17)), min(5, (level + 1) // 2)


def spell_named(*names: str) -> str | None:
    """A remark in brackets makes no difference."""
    written = {slug(name.partition("(")[0]) for name in names}
    for spell in SPELLS:
        if slug(spell) in written:
            return spell
    return None


def thing_named(*names: str) -> str | None:
    return thing_among(THINGS, *names)


def sounds_like_healing(name: str) -> bool:
    return bool(HELPS.search(slug(name)))


class Slots(NamedTuple):
    rank: int
    stock: str
    uses: Uses


@dataclass
class Spells(Healing):
    """Collects what a character can heal with. Slots come first, since spells are held at each rank that has some."""

    disciple_of_life: bool = False
    slots: list[Slots] = field(default_factory=list)

    def add_slots(self, rank: int, left: int, most: int, pact: bool = False) -> None:
        if most <= 0 or rank not in RANKS:
            return
        if pact:
            self.slots.append(Slots(rank, "Pact slots", Uses(left, most, "short_rest")))
        else:
            self.slots.append(Slots(rank, f"Level {rank} slots", Uses(left, most, "long_rest")))

    def add_spell(self, spell: str, mod: int) -> None:
        if not SPELLS[spell]:
            self.hold(spell)
            return
        slots = [slot for slot in self.slots if slot.rank >= SPELLS[spell]]
        for rank, stock, uses in slots:
            self._cast(spell, rank, mod + self._disciples_bonus(spell, rank), stock, uses)
        if not slots:
            self.unread.append(f"{spell} (no slot to cast it with)")

    def add_free_spell(self, spell: str, mod: int, uses: Uses | None) -> None:
        """One that is cast without a slot, so many times or at will."""
        if SPELLS[spell] and uses:
            self._cast(spell, SPELLS[spell], mod, f"{spell} uses", uses)
        else:
            self.hold(spell, SPELLS[spell] or None, mod=mod)

    def add_carried(self, thing: str, count: int, used: int = 0) -> None:
        if thing == "Healer's Kit":
            count = count * KIT_USES - used
        self.add_thing(thing, count)

    def add_lay_on_hands(self, left: int, most: int) -> None:
        self.set_stock("Lay on Hands", Uses(left, most, "long_rest"))
        self.hold("Lay on Hands", stock="Lay on Hands")
        self.hold("Lay on Hands (Purify)", stock="Lay on Hands", cost=5)

    def add_second_wind(self, left: int, most: int, fighter_level: int, level: int) -> None:
        """With several uses it is the 2024 feature, which a short rest doesn't fill."""
        if most == 1:
            self.set_stock("Second Wind", Uses(left, most, "short_rest"))
        else:
            self.set_stock("Second Wind", Uses(left, most, "long_rest"))
            remark = "Second Wind refills at a long rest. The one use that a short rest gives is yours to add."
            self.remarks.append(remark)
        if 0 < fighter_level < level:
            self.hold("Second Wind", stock="Second Wind", heals=f"1d10+{fighter_level}")
        else:
            self.hold("Second Wind", stock="Second Wind")

    def _disciples_bonus(self, spell: str, rank: int) -> int:
        if not self.disciple_of_life or spell not in ROLLED_SPELLS:
            return 0
        self.remarks.append("Disciple of Life is counted in the modifier of each healing spell.")
        return 2 + rank

    def _cast(self, spell: str, rank: int, mod: int, stock: str, uses: Uses) -> None:
        self.set_stock(stock, uses)
        self.hold(spell, rank, mod=mod, stock=stock)
