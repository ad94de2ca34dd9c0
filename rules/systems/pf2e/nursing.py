"""Treat Poison and Treat Disease (F5)."""

from rules.actions import nursing
from rules.care.action import Visit
from rules.dice.checks import RESULTS
from rules.systems.pf2e.sheet import ward_size

BONUSES = dict(zip(RESULTS, (4, 2, 0, -2), strict=True))


class TreatPoison(nursing.TreatPoison):
    rule, help = "f5", BONUSES


class TreatDisease(nursing.Sickbed):
    rule, help = "f5", BONUSES

    def most_patients(self, visit: Visit) -> int:
        return ward_size(visit.healer)
