"""The d20 Medicine skill together with Etherole's ailments."""

from pathlib import Path

from rules.actions import cures, diagnosis, first_aid, nursing, powers, study
from rules.actions.wounds import TreatWounds
from rules.body.conditions import Conditions
from rules.body.wounds import LastingWounds
from rules.sheet import D20, EVERYONES, POOLS, SheetRules
from rules.systems.base import (
    POOL_SETTINGS,
    POOL_STARTERS,
    SETTINGS,
    STAGED_STARTERS,
    System,
)
from rules.systems.standard.dying import StandardDying
from rules.systems.standard.exhaustion import TreatExhaustion
from rules.systems.standard.rests import LongRest, ShortRest


class StandardSheet(SheetRules):
    shared = (*EVERYONES, *D20, *POOLS, "sup", "exhaustion")
    first = ("medicine_ranks", "medicine_bonus", "sup")
    tracked = ("ailment_damage", "wound_penalties", "short_rests")
    kits = ("healers_tools", "trauma_kit", "surgeons_kit", "operating_place")


class StandardWounds(LastingWounds):
    rolled_for = ("ailment",)


class StandardConditions(Conditions):
    usual = (*Conditions.usual, "exhaustion")


class Standard(System):
    name, label = "standard", "Standard"
    about = "d20 Medicine checks for wounds and first aid, with dice pools for poison and disease."
    rule_numbers = "C D H T A X P1 P3 S Z R E J K O W M"
    sheet = StandardSheet()
    wounds = StandardWounds()
    dying = StandardDying()
    conditions = StandardConditions()
    rests = {"short": ShortRest(), "long": LongRest()}
    offered = (
        first_aid.Stabilize(),
        first_aid.StopBleeding(),
        nursing.TreatPoison(),
        TreatWounds(),
        diagnosis.Diagnose(diagnosis.Method()),
        cures.Cure(),
        cures.TreatSymptoms(),
        nursing.TreatDisease(),
        powers.UsePower(),
        diagnosis.Examine(diagnosis.Method()),
        study.Forensics(),
        study.Lore(),
        TreatExhaustion(),
    )
    ailment_forms = ("pool", "staged", "simple")
    settings = (
        *SETTINGS,
        *POOL_SETTINGS,
        "dies_at",
        *("short_rest", "short_rest_levels", "short_rests", "short_rest_heals"),
        *("long_rest", "long_rest_levels", "long_rest_heals"),
        *("advantage", "shared_sup", "convalescent_care", "staged_damage"),
    )
    starter_files = (POOL_STARTERS, STAGED_STARTERS, Path(__file__).with_name("starter.toml"))
    demo = Path(__file__).with_name("demo.toml")
