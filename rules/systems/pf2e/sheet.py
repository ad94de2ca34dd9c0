"""A Pathfinder sheet: a level, a proficiency in Medicine, and feats."""

from collections.abc import Iterator

from rules.body import supplies
from rules.care.action import Action, Visit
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
        return character.level + 2 * character.medicine_ranks if character.medicine_ranks else 0

    def assured(self, character: Character) -> int | None:
        return 10 + character.level + 2 * character.medicine_ranks if "assurance-medicine" in character.feats else None


class WithToolkit(Action):
    """F10: an expanded toolkit helps with these."""

    def on_check(self, visit: Visit) -> Iterator[Modifier]:
        yield from super().on_check(visit)
        if supplies.carries(visit.healer, "expanded_healers_tools"):
            yield Modifier("expanded toolkit", 1, type="item")


def ward_size(healer: Character) -> int:
    """F2: how many patients Ward Medic allows."""
    return 2 ** max(0, min(3, healer.medicine_ranks - 1)) if "ward-medic" in healer.feats else 1
