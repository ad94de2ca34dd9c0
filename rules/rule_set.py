"""The shape of a rule set: its parts. `rules.systems.base` has the usual ones, and `rules.rule_sets` lists the games.

Shared code calls a part, and never asks which game it is. The parts act on a Game, which holds its rule set, so these
are the only imports that run upward, and they are for types alone.
"""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from rules.dice.checks import Checks
from rules.library import starters
from rules.sheet import SheetRules

if TYPE_CHECKING:
    from rules.body.conditions import Conditions
    from rules.body.dying import Dying
    from rules.body.rests import RestRules
    from rules.body.wounds import Wounds
    from rules.care.action import Action
    from rules.cases.saves import Saves
    from rules.clock.patch_up import Patching


class ScheduledCommand(Protocol):
    """A command, as the clock needs it."""

    @property
    def label(self) -> str: ...

    @property
    def moves_the_clock(self) -> bool: ...

    @property
    def schedulable(self) -> bool: ...

    def run(self, game: Any) -> None: ...


class RuleSet:
    name: str
    label: str
    about: str  # one line, for whoever makes a campaign
    rule_numbers: str  # which rules of the manual are its own: "C D4" is all of C, and D4
    published_game: str = ""  # "pf2e" or "dnd5e": whose character files and stat blocks are its own
    sheet: SheetRules
    checks: Checks
    wounds: "Wounds"
    dying: "Dying"
    conditions: "Conditions"
    rests: Mapping[str, "RestRules"]
    saves: "Saves"
    patching: "Patching"
    actions: dict[str, "Action"]  # in the order in which pages offer them: the most urgent first
    ailment_forms: tuple[str, ...]
    settings: tuple[str, ...]
    starter_files: tuple[Path, ...]  # TOML files of the entries that a library starts with
    demo: Path | None  # a TOML file of the commands that set up its demo

    @cached_property
    def starter(self) -> starters.Starters:
        injury_files = starters.injury_files(self.ailment_forms[0], light=self.has("wound_penalties"))
        return starters.read([*self.starter_files, *injury_files])

    def scheduled_command(self, fields: dict[str, Any]) -> ScheduledCommand:
        """Reads a scheduled command."""
        raise NotImplementedError

    def has(self, field: str) -> bool:
        """Whether its sheet has this field."""
        return field in self.sheet

    def add(self, action: "Action") -> None:
        self.actions[action.name] = action
