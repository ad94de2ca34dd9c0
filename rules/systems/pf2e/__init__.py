"""Pathfinder 2e, as in the Remaster (F)."""

from pathlib import Path

from rules.actions import diagnosis, study
from rules.dice.checks import Checks
from rules.systems.base import SETTINGS, STAGED_STARTERS, System
from rules.systems.pf2e import first_aid, nursing, treat_wounds
from rules.systems.pf2e.assist_recovery import AssistRecovery
from rules.systems.pf2e.conditions import PathfinderConditions, PathfinderWounds
from rules.systems.pf2e.dying import DYING
from rules.systems.pf2e.heroic_recovery import HeroicRecovery
from rules.systems.pf2e.rests import NightsRest
from rules.systems.pf2e.retch import Retch
from rules.systems.pf2e.sheet import PathfinderSheet


class PathfinderChecks(Checks):
    has_advantage = False


class Pathfinder(System):
    name, label = "pf2e", "Pathfinder 2e"
    published_game = "pf2e"
    about = "Treat Wounds, Battle Medicine, Dying and staged afflictions, as in the Remaster."
    rule_numbers = f"{System.rule_numbers} D1 H4 T8 F"
    sheet = PathfinderSheet()
    checks = PathfinderChecks()
    wounds = PathfinderWounds()
    dying = DYING
    conditions = PathfinderConditions()
    saves = nursing.PathfinderSaves()
    rests = {"long": NightsRest("long", "A night"), "day": NightsRest("day", "A whole day")}
    offered = (
        first_aid.Stabilize(),
        HeroicRecovery(),
        first_aid.StopBleeding(),
        AssistRecovery(),
        nursing.TreatPoison(),
        treat_wounds.TreatWounds(),
        treat_wounds.BattleMedicine(),
        treat_wounds.FullHour(),
        Retch(),
        diagnosis.Diagnose(diagnosis.SecretCheck()),
        nursing.TreatDisease(),
        diagnosis.Examine(diagnosis.SecretCheck()),
        study.Forensics(),
        study.Lore(),
    )
    settings = (*SETTINGS, "dies_at", "long_rest", "stable_wakes_after")
    starter_files = (STAGED_STARTERS, Path(__file__).with_name("starter.toml"))
    demo = Path(__file__).with_name("demo.toml")
