"""The sums and names that every fifth-edition character sheet shares."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from rules.refusal import invalid

from ..healing import within
from ..leftovers import note
from ..reading import Entry

ABILITIES = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
CONDITIONS = [
    "blinded", "charmed", "deafened", "frightened", "grappled", "incapacitated", "invisible", "paralyzed", "petrified",
    "poisoned", "prone", "restrained", "stunned", "unconscious",
]  # fmt: skip
DAMAGE_TYPES = [
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing", "poison", "psychic",
    "radiant", "slashing", "thunder",
]  # fmt: skip
WEAPON_DAMAGE = ["bludgeoning", "piercing", "slashing"]
DEFENCES = {"resistances": "resistance to", "weaknesses": "vulnerability to", "immunities": "immunity to"}
MOST_LEVELS = 30
MOST_CLASSES = 20
SITUATIONAL = "Left out, since it doesn't always apply"


class ClassLevels(NamedTuple):
    levels: int
    die: int
    dice_spent: int


def ability_named(written: str) -> str:
    """“Con” is constitution. Empty if it is no ability."""
    start = written.strip(" .").lower()
    for ability in ABILITIES:
        if len(start) >= 3 and ability.startswith(start):
            return ability
    return ""


def modifier(score: int) -> int:
    return (score - 10) // 2


def proficiency(level: int) -> int:
    return 2 + (max(level, 1) - 1) // 4


def average(die: int) -> int:
    """What a Hit Die gives at a new level, if it isn't rolled."""
    return die // 2 + 1


def level_of(levels: list[int]) -> int:
    if len(levels) > MOST_CLASSES or sum(levels) > MOST_LEVELS or min(levels, default=0) < 0:
        raise invalid(f"A character's classes must add up to a level from 1 to {MOST_LEVELS}.")
    return sum(levels)


def add_hit_dice(entry: Entry, classes: Iterable[ClassLevels]) -> None:
    total: Counter[str] = Counter()
    left: Counter[str] = Counter()
    for levels, die, dice_spent in classes:
        if levels:
            total[f"d{die}"] += levels
            left[f"d{die}"] += within(levels - dice_spent, levels)
    entry.fields |= {"hit_dice": dict(total), "hit_dice_left": dict(left)}


def add_defences(entry: Entry, defences: dict[str, list[str]]) -> None:
    """Takes the damage types, and immunities to disease and conditions. Any other is left over."""
    unused = []
    for field, words in DEFENCES.items():
        known = {*DAMAGE_TYPES, "all"}
        if field == "immunities":
            known |= {"disease", "exhaustion", *CONDITIONS}
        entry.fields[field] = sorted(known.intersection(defences[field]))
        unused += [f"{words} {name}" for name in defences[field] if name not in known]
    note(entry, "Left over, and yours to apply", unused)


def add_death_save_bonus(entry: Entry, bonus: int) -> None:
    """A file with none knows nothing of the aura that the GM may have given, so an update leaves that alone."""
    entry.fields["death_save_bonus"] = bonus
    if not bonus:
        entry.assumed.append("death_save_bonus")


def add_ward(entry: Entry, against: Iterable[str]) -> None:
    """Advantage on saves against these kinds of ailment, if there are any."""
    kinds = sorted(set(against))
    if kinds:
        entry.fields["wards"] = [{"against": kinds, "advantage": 1}]
