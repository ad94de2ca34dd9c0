"""The sums and names that every Pathfinder character sheet shares."""

import re
from collections import defaultdict
from collections.abc import Iterable

from rules.rule_sets import RULE_SETS

from .leftovers import note
from .reading import Entry

RANKS = ["untrained", "trained", "expert", "master", "legendary"]
SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}
FEATS = sorted({feat for rules in RULE_SETS.values() for feat in rules.sheet.feats})
OTHER_MEDICAL_FEATS = [
    "advanced-first-aid", "communal-healing", "doctors-visitation", "healers-halo", "holistic-care",
    "herbalist-dedication", "inoculation", "legendary-medic", "magic-hands", "medical-researcher", "mercy",
    "mortal-healing", "numb-to-death", "paragon-battle-medicine", "preventative-treatment",
    "resuscitate", "stitch-flesh", "treat-condition", "unusual-treatment",
]  # fmt: skip
OTHER_SKILL = {
    "natural-medicine": "Natural Medicine treats with Nature",
    "chirurgeon": "A chirurgeon treats with Crafting",
}
RESILIENT = {"resilient": 1, "greater-resilient": 2, "major-resilient": 3}
LEVEL_TAG = re.compile(r"(?i)(?<=\S) ?(?:[(\[](?:level|lvl|lv)\.? ?\d\d?[)\]]| [-\u2013\u2014] (?:level|lvl) \d\d?)$")

Modifier = tuple[str, int]  # its type, and its value


def named(name: str) -> Entry:
    """“Amiri (Level 5)” is Amiri, so that her next level updates her."""
    return Entry({"name": LEVEL_TAG.sub("", name) or "Unnamed character"}, unnamed=not name)


def proficiency(rank: int, level: int) -> int:
    return level + 2 * rank if rank > 0 else 0


def skill_proficiency(rank: int, level: int, feats: set[str]) -> int:
    if rank == 0 and "untrained-improvisation" in feats:
        return level - (2 if level < 5 else 1 if level < 7 else 0)
    return proficiency(rank, level)


def stacked(modifiers: Iterable[Modifier]) -> int:
    """Untyped modifiers add up. Of any other type, only the best bonus and the worst penalty count."""
    by_type = defaultdict(list)
    for kind, value in modifiers:
        by_type[kind].append(value)
    return sum(by_type.pop("untyped", [])) + sum(max(0, *values) + min(0, *values) for values in by_type.values())


def add_feats_and_tools(entry: Entry, feats: set[str], things: Iterable[str], medical: Iterable[str] = ()) -> None:
    """`medical` are feats that the file itself marks as healing."""
    entry.fields["feats"] = [feat for feat in FEATS if feat in feats]
    if kits := [thing for thing in things if "healers-tool" in thing or "healers-kit" in thing]:
        expanded = any("expanded" in kit for kit in kits)
        entry.fields["equipment"] = ["expanded_healers_tools" if expanded else "healers_tools"]
    idle = sorted(
        {*medical, *feats.intersection(OTHER_MEDICAL_FEATS)} - {*FEATS, *OTHER_SKILL, "healing-hands", "assurance"}
    )
    note(entry, "Medical feats that Leechbook doesn't run", (feat.replace("-", " ").title() for feat in idle))
    for feat, remark in OTHER_SKILL.items():
        if feat in feats:
            entry.notes.append(f"{remark}. To use that skill, enter its proficiency and bonus for Medicine.")
