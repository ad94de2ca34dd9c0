"""The sums and names that every fifth-edition character sheet shares."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from rules.refusal import invalid

from ..healing import within
from ..leftovers import note
from ..reading import Entry

ABILITIES = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
DAMAGE_TYPES = [
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing", "poison", "psychic",
    "radiant", "slashing", "thunder",
]  # fmt: skip
DEFENCES = {"resistances": "resistance to", "weaknesses": "vulnerability to", "immunities": "immunity to"}
MOST_LEVELS = 30
MOST_CLASSES = 20
SITUATIONAL = "Left out, since it doesn't always apply"


class Class(NamedTuple):
    levels: int
    die: int
    dice_spent: int


def modifier(score: int) -> int:
    return (score - 10) // 2


def proficiency(level: int) -> int:
    return 2 + (max(level, 1) - 1) // 4


def average(die: int) -> int:
    return die // 2 + 1


def level_of(levels: list[int]) -> int:
    if len(levels) > MOST_CLASSES or sum(levels) > MOST_LEVELS or any(one < 0 for one in levels):
        raise invalid(f"A character's classes must add up to a level from 1 to {MOST_LEVELS}.")
    return sum(levels)


def add_hit_dice(entry: Entry, classes: Iterable[Class]) -> None:
    total, left = Counter[str](), Counter[str]()
    for one in classes:
        if one.levels:
            total[f"d{one.die}"] += one.levels
            left[f"d{one.die}"] += within(one.levels - one.dice_spent, one.levels)
    entry.fields |= {"hit_dice": dict(total), "hit_dice_left": dict(left)}


def add_defences(entry: Entry, defences: dict[str, list[str]]) -> None:
    """Takes the damage types, and immunity to disease. Others, such as immunity to a condition, are left over."""
    unused = []
    for field, words in DEFENCES.items():
        known = {*DAMAGE_TYPES, "all", "disease"} if field == "immunities" else {*DAMAGE_TYPES, "all"}
        entry.fields[field] = sorted(known.intersection(defences[field]))
        unused += [f"{words} {name}" for name in defences[field] if name not in known]
    note(entry, "Left over, and yours to apply", unused)


def add_ward(entry: Entry, against: Iterable[str]) -> None:
    """Only if there is one, since a list of wards takes the place of those that the GM gave."""
    if kinds := sorted(set(against)):
        entry.fields["wards"] = [{"against": kinds, "advantage": 1}]
