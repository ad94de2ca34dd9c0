"""The shape of a rule set. The three tables themselves are in `rules.rule_sets`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules.state import Character

if TYPE_CHECKING:
    from rules.actions.base import Action
    from rules.dying import DyingRules
    from rules.rests import RestRules


@dataclass(frozen=True, slots=True)
class RuleSet:
    name: str
    label: str
    actions: Mapping[str, "Action"]
    rests: Mapping[str, "RestRules"]
    dying: "DyingRules"
    ailment_forms: tuple[str, ...]
    sheet: tuple[str, ...]  # the fields that a character has here
    settings: tuple[str, ...]
    usual_medicine_bonus: Callable[[Character], int]
    rank_names: tuple[str, ...] = ()  # if Medicine is a proficiency with names, which also caps it
    advantage: bool = True
    bleeding: bool = True
    lasting_damage: bool = True  # ailment damage, wound penalties and weekly healing
    penalty_rolled_for: tuple[str, ...] = ()  # other kinds of damage only offer the roll (H5)
    lingering: frozenset[str] = frozenset()  # S7: conditions that outlast their stage here, beyond the usual ones
    conditions_bite: bool = False  # F6 to F8: Drained, Wounded, penalties and the rest have their effects

    def has(self, field: str) -> bool:
        return field in self.sheet

    def medicine_bonus(self, character: Character) -> int:
        if character.medicine_bonus is None:
            return self.usual_medicine_bonus(character)
        return character.medicine_bonus
