"""One attempt at an action, and what a result does to health."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from rules.body.modifiers import skill_pool
from rules.care.switches import ASSURANCE, Switch
from rules.dice.checks import Check, Pool
from rules.dice.expressions import Expression
from rules.dice.modifiers import Modifier
from rules.game import Game
from rules.library import DamageKind
from rules.state import Character, Treatment
from rules.values.house_rules import HouseRule, Value

if TYPE_CHECKING:
    from rules.care.action import Action


@dataclass(slots=True)
class Visit:
    """One attempt at an action, with the people that it is about."""

    game: Game
    healer: Character
    patients: list[Character]
    treatment: Treatment

    @property
    def action(self) -> "Action":
        return self.game.rules.actions[self.treatment.action]

    @property
    def patient(self) -> Character:
        """The first patient, who is usually the only one."""
        return self.patients[0]

    def but(self, **choices: Any) -> "Visit":
        """The same attempt with other choices in its treatment, such as another `dc` or `rank`."""
        return Visit(self.game, self.healer, self.patients, replace(self.treatment, **choices))

    def on(self, patients: list[Character]) -> "Visit":
        """A fresh attempt of the same kind on these patients."""
        return Visit(self.game, self.healer, patients, replace(self.treatment, healing={}))

    def has_feat(self, slug: str) -> bool:
        return self.game.rules.sheet.has_feat(self.healer, slug)

    def uses(self, switch: Switch) -> bool:
        """Whether the healer has chosen this switch for this attempt."""
        return switch.name in self.treatment.switches

    def house_rule(self, rule: HouseRule[Value]) -> Value:
        """Its value in this campaign."""
        return rule.value_in(self.game.settings)

    def medicine_check(self, dc: int | None, *, secret: bool = False) -> Check:
        sheet = self.game.rules.sheet
        if self.uses(ASSURANCE):
            return Check(dc, assured=sheet.assured(self.healer) or 0, secret=secret)
        bonus = sheet.medicine_bonus(self.healer)
        return self.skill_check("medicine", bonus, dc, *self.action.on_check(self), secret=secret)

    def skill_check(self, skill: str, bonus: int, dc: int | None, *more: Modifier, secret: bool = False) -> Check:
        """The healer's d20 check, with the GM's bonus and Advantage and with their own conditions."""
        rules = self.game.rules
        modifiers = [
            Modifier("the GM", self.treatment.bonus),
            Modifier("the GM", advantage=self.treatment.advantage),
            *rules.conditions.modifiers(self.game, self.healer, skill),
            *more,
        ]
        return rules.checks.against(dc, bonus, modifiers, secret=secret)

    def medicine_pool(self, hits_needed: int | None, skill: str = "medicine") -> Pool:
        """The healer's pool. The GM's bonus and Advantage both add dice."""
        dice = skill_pool(self.healer, skill) + self.treatment.bonus + self.treatment.advantage
        return Pool(max(0, dice), hits_needed)


@dataclass(frozen=True, slots=True)
class HealthChange:
    """What a result does to a patient's health."""

    amount: Expression
    purpose: str = "healing"  # names its dice: "healing", "damage" or "bleed"
    kind: DamageKind = "wound"
    type: str = ""
    cause: str = ""  # if it is not the action

    @property
    def heals(self) -> bool:
        return self.purpose == "healing"
