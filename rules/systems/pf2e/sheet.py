"""A Pathfinder sheet: a level, a proficiency in Medicine, and feats."""

from collections.abc import Iterator

from rules.body import supplies
from rules.care.action import Action
from rules.care.visit import Visit
from rules.dice.modifiers import Modifier
from rules.sheet import D20, EVERYONES, SheetRules
from rules.state import Character

MASTER = 3


class PathfinderSheet(SheetRules):
    shared = (*EVERYONES, *D20, "level", "constitution", "feats")
    first = ("level", "medicine_ranks", "medicine_bonus")
    rank_names = ("untrained", "trained", "expert", "master", "legendary")
    feats = {
        "battle-medicine": "Battle Medicine",
        "continual-recovery": "Continual Recovery",
        "ward-medic": "Ward Medic",
        "risky-surgery": "Risky Surgery",
        "assurance-medicine": "Assurance (Medicine)",
        "medic-dedication": "Medic Dedication",
        "diehard": "Diehard",
        "toughness": "Toughness",
        "mountains-stoutness": "Mountain's Stoutness",
        "fast-recovery": "Fast Recovery",
        "robust-health": "Robust Health",
        "godless-healing": "Godless Healing",
        "robust-recovery": "Robust Recovery",
        "forensic-medicine": "Forensic Medicine",
    }
    kits = ("healers_tools", "expanded_healers_tools")
    usual_medicine = "level + proficiency"
    hint = "If they heal with Nature or Crafting, enter that skill's proficiency and bonus as their Medicine."

    def usual_medicine_bonus(self, character: Character) -> int:
        if not character.medicine_ranks:
            return 0
        return character.level + 2 * character.medicine_ranks

    def assured(self, character: Character) -> int | None:
        if "assurance-medicine" not in character.feats:
            return None
        return 10 + character.level + 2 * character.medicine_ranks


class WithToolkit(Action):
    """F10: an expanded toolkit helps with these."""

    def on_check(self, visit: Visit) -> Iterator[Modifier]:
        yield from super().on_check(visit)
        if supplies.carries(visit.healer, "expanded_healers_tools"):
            yield Modifier("expanded toolkit", 1, type="item")


def ward_size(healer: Character) -> int:
    """How many patients they can treat at once: with Ward Medic, 2, 4 or 8 from expert up (F2)."""
    if "ward-medic" not in healer.feats:
        return 1
    ranks_above_trained = max(0, min(3, healer.medicine_ranks - 1))
    return 2**ranks_above_trained
