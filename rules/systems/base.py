"""A rule set with the usual parts. A game replaces those in which it differs."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rules import commands, library
from rules.actions.brewing import Brew
from rules.actions.injuries import Dress, Operate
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
from rules.rule_set import RuleSet, ScheduledCommand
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
    "grave_injuries",
    "actions_off",
)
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
    injury_care: tuple[Action, ...] = (Dress(), Operate())
    ailment_forms: tuple[str, ...] = ("staged", "simple")
    settings: tuple[str, ...] = SETTINGS
    starter_files: tuple[Path, ...] = ()
    demo: Path | None = None

    def scheduled_command(self, fields: dict[str, Any]) -> ScheduledCommand:
        return commands.parse(fields)

    def __init__(self) -> None:
        """Every rule set has remedies, and the care of injuries, which come after its healing, and brewing."""
        actions = list(self.offered)
        after_healing = 0
        for place, action in enumerate(actions, 1):
            if action.heals or action.urgent:
                after_healing = place
        actions[after_healing:after_healing] = [UseRemedy(), *self.injury_care]
        actions.append(Brew())
        self.actions = {}
        for action in actions:
            self.add(action)

    def add(self, action: Action) -> None:
        """Offers an action, and with it the house rules that it declares."""
        super().add(action)
        names = [rule.name for rule in action.house_rules]
        self.settings = tuple(dict.fromkeys([*self.settings, *names]))
