"""A rule set with the usual parts. A game replaces those in which it differs."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rules import commands, library
from rules.actions.remedies import UseRemedy
from rules.body.conditions import Conditions
from rules.body.dying import Dying
from rules.body.recovery import RecoveryChecks
from rules.body.rests import RestRules
from rules.body.wounds import Wounds
from rules.care.action import Action
from rules.cases.saves import Saves
from rules.clock.patch_up import Patching
from rules.dice.checks import Checks
from rules.rule_set import Errand, RuleSet
from rules.sheet import SheetRules
from rules.time.reckoning import Calendar

POOL_STARTERS = Path(library.__file__).with_name("pools.toml")
STAGED_STARTERS = Path(library.__file__).with_name("staged.toml")
SETTINGS = (
    "round_length",
    *Calendar.model_fields,
    "party_health",
    "player_actions",
    "player_entries",
    "shared_diagnosis",
    "actions_off",
)
FIRST_AID_SETTINGS = ("stabilize_dc", "stop_bleeding_dc")
WOUND_SETTINGS = ("treat_wounds_takes", "treat_wounds_cooldown", "treat_wounds_dice", "treat_wounds_tiers", "dies_at")
POOL_SETTINGS = ("pool_sides", "hit_on", "wound_penalties", "net_hit", "transmission")


class System(RuleSet):
    rule_numbers = "C D4 D5 T7 X4 S Z R E J K O W M"
    sheet: SheetRules = SheetRules()
    checks: Checks = Checks()
    wounds: Wounds = Wounds()
    dying: Dying = RecoveryChecks()
    conditions: Conditions = Conditions()
    rests: Mapping[str, RestRules] = {}
    saves: Saves = Saves()
    patching: Patching = Patching()
    offered: tuple[Action, ...] = ()  # its actions, the most urgent first
    ailment_forms: tuple[str, ...] = ("staged", "simple")
    settings: tuple[str, ...] = SETTINGS
    starter_files: tuple[Path, ...] = ()
    demo: Path | None = None

    def errand(self, fields: dict[str, Any]) -> Errand:
        return commands.parse(fields)

    def __init__(self) -> None:
        """Every rule set has remedies. They come after the actions that heal."""
        place = max((place for place, action in enumerate(self.offered, 1) if action.heals or action.urgent), default=0)
        self.actions = {action.name: action for action in (*self.offered[:place], UseRemedy(), *self.offered[place:])}
