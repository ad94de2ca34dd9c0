"""Etherole's dice pools by themselves."""

from pathlib import Path

from rules.actions import cures, diagnosis, first_aid, injuries, powers
from rules.body.conditions import Conditions
from rules.body.wounds import LastingWounds
from rules.care.visit import Visit
from rules.clock.patch_up import Patching
from rules.dice.checks import Checks, Pool
from rules.sheet import EVERYONES, POOLS, SheetRules
from rules.systems.base import POOL_SETTINGS, POOL_STARTERS, SETTINGS, System
from rules.systems.pool.dying import Countdown


class PoolSheet(SheetRules):
    shared = (*EVERYONES, *POOLS)
    first = ("medicine_ranks", "physical", "mental")
    tracked = ("ailment_damage", "wound_penalties")
    kits = ("healers_tools", "trauma_kit", "surgeons_kit", "operating_place")
    saves = ()


class PoolChecks(Checks):
    has_d20 = False


class PoolWounds(LastingWounds):
    persistent = ()


class PoolConditions(Conditions):
    usual = ("blinded", "confused", "deafened", "frightened", "paralyzed", "stunned", "unconscious")


class Stabilize(first_aid.Stabilize):
    rule = "p2"
    kit = "trauma_kit"
    botch_does = ""  # a pool has no criticals
    dc = None  # type: ignore[assignment]  # and no DC for a house rule to change

    def check(self, visit: Visit) -> Pool:
        return visit.medicine_pool(2)


class DicePool(System):
    name, label = "pool", "Dice pool"
    about = "Etherole's d6 ailments alone: no d20, and no quick healing without a power."
    rule_numbers = "C D2 D3 D4 D5 H1 H2 H3 H5 H7 T8 A X P R E J K O Z6 Z7 W M"
    sheet = PoolSheet()
    checks = PoolChecks()
    wounds = PoolWounds()
    dying = Countdown()
    conditions = PoolConditions()
    patching = Patching(against_quick_cases="treat_symptoms")
    offered = (
        Stabilize(),
        diagnosis.Diagnose(diagnosis.Method()),
        cures.Cure(),
        cures.TreatSymptoms(),
        powers.UsePower(),
        diagnosis.Examine(diagnosis.Method()),
    )
    injury_care = (injuries.DressByPool(), injuries.OperateByPool())
    ailment_forms = ("pool",)
    settings = (*SETTINGS, *POOL_SETTINGS)
    starter_files = (POOL_STARTERS,)
    demo = Path(__file__).with_name("demo.toml")
