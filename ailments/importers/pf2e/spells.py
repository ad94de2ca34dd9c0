"""Pathfinder's healing spells, potions and elixirs, whichever tool they come from."""

import re
from dataclasses import dataclass

from ..healing import Healing, Uses, thing_among
from ..text import slug

RANKS = range(1, 11)
# By a spell's slug, the remedies that it gives and the lowest rank of each.
SPELLS = {
    "heal": {"Heal": 1, "Heal (Touch)": 1, "Heal (Burst)": 1},
    "soothe": {"Soothe": 1},
    "lay-on-hands": {"Lay on Hands": 1},
    "cleanse-affliction": {"Cleanse Affliction": 2, "Cleanse Affliction (Counteract)": 3},
    "stabilize": {"Stabilize": 0},
}
# The feat turns the d8s of Heal into d10s.
HEALING_HANDS = {"Heal": "1d10+8", "Heal (Touch)": "1d10", "Heal (Burst)": "1d10"}
GRADES = ["Minor", "Lesser", "Moderate", "Greater", "Major", "True"]
THINGS = [
    *(f"Healing Potion ({grade})" for grade in GRADES[:5]),
    *(f"Elixir of Life ({grade})" for grade in GRADES),
    *(f"Antidote ({grade})" for grade in GRADES[1:4]),
    *(f"Antiplague ({grade})" for grade in GRADES[1:4]),
]
FONT = "Healing Font"
FOCUS = "Focus points"
REFOCUS = "10 minutes"
MOST_FOCUS = 3
# For a file that gives a name and no traits.
SOUNDS_LIKE_HEALING = re.compile(
    r"\b(?:heal(?:ing)?|healers-(?:gloves|gel|blessing)|soothe|soothing|antidote|antiplague|antivenom|panacea|goodberry"
    r"|cornucopia|(?:elixir|breath|field)-of-life|life-(?:boost|link)|spirit-link|vital-beacon|regenerate|raise-dead"
    r"|restoration|restore-senses|sound-body|clear-mind|sure-footing|neutralize-poison"
    r"|remove-(?:disease|curse|paralysis)"
    r"|moment-of-renewal|rebuke-death|wholeness-of-body|harmonize-self|gentle-breeze|oceans-balm|fresh-produce"
    r"|torrent-in-the-blood|dash-of-herbs|infuse-vitality)\b"
)


def sounds_like_healing(name: str) -> bool:
    return bool(SOUNDS_LIKE_HEALING.search(slug(name)))


def thing_named(*names: str) -> str | None:
    return thing_among(THINGS, *names)


def name_of(spell: str) -> str:
    """The spell with this slug is called what its first remedy is."""
    first, *_ = SPELLS[spell]
    return first


def lowest_rank(spell: str) -> int:
    return min(SPELLS[spell].values())


def is_font(caster: str) -> bool:
    return "font" in slug(caster).split("-")


def highest_rank(level: int) -> int:
    return max(1, min(10, (level + 1) // 2))


@dataclass
class Spells(Healing):
    """Collects what a character can heal with. A spell goes by its slug, and a caster by the name of its list."""

    healing_hands: bool = False
    first_caster: str = ""

    def add_cantrip(self, spell: str) -> None:
        for remedy in SPELLS[spell]:
            self.hold(remedy)

    def add_prepared(self, spell: str, rank: int, caster: str, spent: bool = False) -> None:
        """One slot. A prepared spell is a stock of its own, since the slot can hold nothing else."""
        if spell == "heal" and is_font(caster):
            stock = FONT
        else:
            stock = f"{name_of(spell)} (rank {rank})"
        self.add_to_stock(stock, Uses(0 if spent else 1, 1, "long_rest"))
        self.cast(spell, rank, stock)

    def add_spontaneous(self, spell: str, rank: int, left: int, most: int, caster: str) -> None:
        """The slots of a second class, or of a staff, bear its name."""
        if spell == "heal" and is_font(caster):
            stock = FONT
        else:
            self.first_caster = self.first_caster or caster
            stock = f"Rank {rank} slots"
            if caster != self.first_caster:
                stock += f" ({caster})"
        self.set_stock(stock, Uses(left, most, "long_rest"))
        self.cast(spell, rank, stock)

    def add_focus(self, spell: str, rank: int, left: int, most: int) -> None:
        self.set_stock(FOCUS, Uses(left, max(1, min(most, MOST_FOCUS)), REFOCUS))
        self.cast(spell, rank, FOCUS)

    def add_limited(self, spell: str, rank: int, source: str, uses: Uses) -> None:
        """An innate spell, a wand or a scroll."""
        self.add_to_stock(source, uses)
        self.cast(spell, rank, source)

    def cast(self, spell: str, rank: int, stock: str) -> None:
        """Holds each of the spell's remedies that can be cast at this rank."""
        rank = max(min(rank, RANKS[-1]), lowest_rank(spell))
        for remedy, lowest in SPELLS[spell].items():
            if lowest > rank:
                continue
            if self.healing_hands and remedy in HEALING_HANDS:
                dice = HEALING_HANDS[remedy]
                self.hold(remedy, rank, stock=stock, heals=dice, per_rank=dice)
            else:
                self.hold(remedy, rank, stock=stock)
