"""Treat Poison and Treat Disease, and the saves that feats change (F5, F10)."""

from rules.actions import nursing
from rules.care.visit import Visit
from rules.cases.saves import Saves
from rules.dice.checks import RESULTS, STEPS, Result
from rules.dice.source import Roll
from rules.library import StagedAilment, covers
from rules.rolls import passed
from rules.state import Character
from rules.systems.pf2e.sheet import WithToolkit, ward_size

BONUSES = dict(zip(RESULTS, (4, 2, 0, -2), strict=True))


class _Nursing(WithToolkit, nursing.Nursing):
    rule = "f5"

    def helps(self, visit: Visit, patient: Character, roll: Roll) -> int:
        if passed(roll) and "robust-recovery" in (*visit.healer.feats, *patient.feats):
            self.case(visit, patient).sure_help = True
            return BONUSES["critical_success"]
        return BONUSES[roll.result or "failure"]


class TreatPoison(_Nursing, nursing.TreatPoison):
    pass


class TreatDisease(_Nursing, nursing.Sickbed):
    def most_patients(self, visit: Visit) -> int:
        return ward_size(visit.healer)


class PathfinderSaves(Saves):
    def step(self, patient: Character, ailment: StagedAilment, result: Result, half_won: bool) -> int:
        is_fast = "fast-recovery" in patient.feats and ailment.save == "fortitude"
        if is_fast and covers(("disease", "poison"), ailment.kind) and STEPS[result] < 0:
            if ailment.virulent:
                return STEPS[result]
            return STEPS[result] - 1
        return super().step(patient, ailment, result, half_won)
