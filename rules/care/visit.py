"""One attempt at an action, and what a result does to health."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules.body.modifiers import skill_pool
from rules.dice.checks import Check, Pool
from rules.dice.expressions import Expression
from rules.dice.modifiers import Modifier
from rules.game import Game
from rules.library import DamageKind
from rules.state import Character, Treatment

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
        return self.patients[0]

    def has_feat(self, slug: str) -> bool:
        return self.game.rules.sheet.has_feat(self.healer, slug)

    def medicine_check(self, dc: int | None, *, secret: bool = False) -> Check:
        sheet = self.game.rules.sheet
        if self.treatment.assurance:
            return Check(dc, assured=sheet.assured(self.healer) or 0, secret=secret)
        return self.skill_check(
            "medicine", sheet.medicine_bonus(self.healer), dc, *self.action.on_check(self), secret=secret
        )

    def skill_check(self, skill: str, bonus: int, dc: int | None, *more: Modifier, secret: bool = False) -> Check:
        rules, treatment = self.game.rules, self.treatment
        given = Modifier("the GM", treatment.bonus), Modifier("the GM", advantage=treatment.advantage)
        modifiers = [*given, *rules.conditions.modifiers(self.game, self.healer, skill), *more]
        return rules.checks.against(dc, bonus, modifiers, secret=secret)

    def medicine_pool(self, hits_needed: int | None, skill: str = "medicine") -> Pool:
        dice = skill_pool(self.healer, skill) + self.treatment.bonus + self.treatment.advantage
        return Pool(max(0, dice), hits_needed)


@dataclass(frozen=True, slots=True)
class Change:
    """What a result does to a patient's health. `purpose` names its dice."""

    amount: Expression
    purpose: str = "healing"
    kind: DamageKind = "wound"
    type: str = ""
    cause: str = ""  # if it is not the action

    @property
    def heals(self) -> bool:
        return self.purpose == "healing"
