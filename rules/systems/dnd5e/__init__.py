"""D&D fifth edition, as in SRD 5.2 and, where it differs, SRD 5.1 (G)."""

from collections.abc import Mapping
from pathlib import Path

from rules.actions import diagnosis, injuries, study
from rules.body.conditions import Conditions
from rules.body.dying import Dying
from rules.body.rests import RestRules
from rules.body.wounds import Wounds
from rules.systems.base import SETTINGS, System
from rules.systems.dnd5e import first_aid, surgery
from rules.systems.dnd5e.checks import FifthChecks
from rules.systems.dnd5e.conditions import Conditions2014, FifthConditions, FifthWounds, Wounds2014
from rules.systems.dnd5e.dying import DeathSaves, DeathSaves2014
from rules.systems.dnd5e.patching import WithHitDice
from rules.systems.dnd5e.rests import LongRest, LongRest2014, ShortRest, ShortRest2014
from rules.systems.dnd5e.sheet import FifthSheet

_HERE = Path(__file__).parent


class FifthEdition(System):
    name, label = "dnd5e", "D&D 5e (2024)"
    published_game = "dnd5e"
    about = "Death saves, Hit Dice, healing spells and one-save poisons, as in SRD 5.2."
    rule_numbers = f"{System.rule_numbers} H4 G"
    sheet = FifthSheet()
    checks = FifthChecks()
    wounds: Wounds = FifthWounds()
    dying: Dying = DeathSaves()
    conditions: Conditions = FifthConditions()
    rests: Mapping[str, RestRules] = {"short": ShortRest(), "long": LongRest()}
    patching = WithHitDice()
    offered = (
        first_aid.Stabilize(),
        first_aid.StopBleeding(),
        diagnosis.Diagnose(diagnosis.SecretCheck()),
        diagnosis.Examine(diagnosis.SecretCheck()),
        study.Forensics(),
        study.Lore(),
    )
    injury_care = (injuries.Dress(), surgery.Operate())
    ailment_forms = ("simple", "staged")
    settings = (*SETTINGS, "short_rest", "long_rest")
    starter_files: tuple[Path, ...] = (_HERE / "starter.toml",)
    demo = _HERE / "demo.toml"


class FifthEdition2014(FifthEdition):
    name, label = "dnd5e_2014", "D&D 5e (2014)"
    about = "The same by SRD 5.1: smaller healing spells, the older Exhaustion, and half the Hit Dice back."
    wounds = Wounds2014()
    dying = DeathSaves2014()
    conditions = Conditions2014()
    rests = {"short": ShortRest2014(), "long": LongRest2014()}
    starter_files = (*FifthEdition.starter_files, _HERE / "starter_2014.toml")
