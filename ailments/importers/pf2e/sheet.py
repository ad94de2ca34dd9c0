"""The sums and names that every Pathfinder character sheet shares."""

from collections import defaultdict
from collections.abc import Iterable

from rules.rule_sets import RULE_SETS

from ..leftovers import note
from ..reading import Entry
from ..text import squashed

RANKS = ["untrained", "trained", "expert", "master", "legendary"]
SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}  # with the ability that each adds
FEATS = sorted(RULE_SETS["pf2e"].sheet.feats)  # those that Leechbook runs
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
RESILIENT_RUNES = {"resilient": 1, "greaterresilient": 2, "majorresilient": 3}

Modifier = tuple[str, int]  # its type, and its value


def proficiency(rank: int, level: int) -> int:
    if rank <= 0:
        return 0
    return level + 2 * rank


def skill_proficiency(rank: int, level: int, feats: set[str]) -> int:
    if rank != 0 or "untrained-improvisation" not in feats:
        return proficiency(rank, level)
    if level < 5:
        return level - 2
    if level < 7:
        return level - 1
    return level


def resilient_bonus(rune: str) -> int:
    return RESILIENT_RUNES.get(squashed(rune), 0)


def stacked(modifiers: Iterable[Modifier]) -> int:
    """Untyped modifiers add up. Of any other type, only the best bonus and the worst penalty count."""
    by_type = defaultdict(list)
    for kind, value in modifiers:
        by_type[kind].append(value)
    total = sum(by_type.pop("untyped", []))
    for values in by_type.values():
        total += max(0, *values) + min(0, *values)
    return total


def add_feats_and_tools(entry: Entry, feats: set[str], things: Iterable[str], medical: Iterable[str] = ()) -> None:
    """Feats and things are slugs. `medical` are the feats that the file itself marks as healing."""
    entry.fields["feats"] = [feat for feat in FEATS if feat in feats]
    kits = [thing for thing in things if "healers-tool" in thing or "healers-kit" in thing]
    if any("expanded" in kit for kit in kits):
        entry.fields["equipment"] = ["expanded_healers_tools"]
    elif kits:
        entry.fields["equipment"] = ["healers_tools"]

    not_run = {*medical, *feats.intersection(OTHER_MEDICAL_FEATS)}
    not_run -= {*FEATS, *OTHER_SKILL, "healing-hands", "assurance"}
    names = [feat.replace("-", " ").title() for feat in sorted(not_run)]
    note(entry, "Medical feats that Leechbook doesn't run", names)
    for feat, remark in OTHER_SKILL.items():
        if feat in feats:
            entry.notes.append(f"{remark}. To use that skill, enter its proficiency and bonus for Medicine.")
