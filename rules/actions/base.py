"""What every action shares. Playing it, its buttons, its odds and patching up all ask these same methods."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules import health, supplies
from rules.checks import Check, Pool, Result
from rules.dice import Expression
from rules.dice_source import Roll
from rules.fields import KITS, thing_key
from rules.game import Game
from rules.library import DamageKind
from rules.modifiers import conditions_of, penalty, skill_pool
from rules.refusal import Refusal
from rules.rolls import roll_amount
from rules.state import Character, Treatment

TOOLS = "healers_tools"
HELPLESS = ("unconscious", "paralyzed", "petrified", "stunned", "incapacitated")  # C6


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
        return self.game.rules.has("feats") and slug in self.healer.feats

    def medicine_check(self, dc: int | None, *, secret: bool = False) -> Check:
        game, healer, treatment = self.game, self.healer, self.treatment
        if treatment.assurance:
            return Check(dc, assured=10 + healer.level + 2 * healer.medicine_ranks, secret=secret)
        bonus = game.rules.medicine_bonus(healer) + treatment.bonus - penalty(game, healer, "medicine")
        return Check(dc, bonus, treatment.advantage, secret=secret)

    def medicine_pool(self, hits_needed: int | None, skill: str = "medicine") -> Pool:
        dice = skill_pool(self.healer, skill) + self.treatment.bonus + self.treatment.advantage
        return Pool(max(0, dice), hits_needed)


@dataclass(frozen=True, slots=True)
class Change:
    """What a result does to a patient's health. `purpose` names its dice."""

    amount: Expression
    purpose: str = "healing"
    kind: DamageKind = "wound"

    @property
    def heals(self) -> bool:
        return self.purpose == "healing"


class Action:
    name: str
    label: str
    rule: str  # its anchor in the rules reference
    trained = False
    kit: str | None = None
    takes_the_dead = False
    then_flat: int | None = None  # the DC of a flat check that a success only leads to

    def validate(self, visit: Visit) -> None:
        """Refuses a value that this action can never take."""

    def obstacles(self, visit: Visit) -> Iterator[Refusal]:
        """Every reason why this can't be done now."""
        healer = visit.healer
        yield from unfit(visit.game, healer)
        for character in (healer, *visit.patients):
            if character.benched:
                yield Refusal("not_applicable", f"{character.name} is benched.")
        if self.trained and not healer.medicine_ranks:
            yield Refusal("untrained", f"{healer.name} is not trained in Medicine.")
        if visit.treatment.assurance and not visit.has_feat("assurance-medicine"):
            yield Refusal("untrained", f"{healer.name} doesn't have Assurance in Medicine.")
        if len(visit.patients) > (most := self.most_patients(visit)):
            yield Refusal("too_many", f"{healer.name} can take {most} patient{'s' * (most != 1)} at a time.")
        yield from self.lacks(visit)
        for patient in visit.patients:
            if patient.dead and not self.takes_the_dead:
                yield Refusal("not_applicable", f"{patient.name} is dead.")
            else:
                yield from self.patient_obstacles(visit, patient)

    def lacks(self, visit: Visit) -> Iterator[Refusal]:
        """What the healer is short of."""
        if self.kit:
            yield from lacks_kit(visit, self.kit)
        if (cost := self.sup(visit)) > (stock := supplies.stock(visit.game, visit.healer) if cost else 0):
            yield Refusal("supplies", f"{self.label} takes {cost} SUP, and {visit.healer.name} has {stock}.")

    def patient_obstacles(self, visit: Visit, patient: Character) -> Iterator[Refusal]:
        return iter(())

    def most_patients(self, visit: Visit) -> int:
        return 1

    def sup(self, visit: Visit) -> int:
        return 0

    def sup_spent(self, visit: Visit, roll: Roll | None) -> int:
        return visit.treatment.sup

    def seconds(self, visit: Visit) -> int:
        return 0

    def cooldown(self, visit: Visit) -> int:
        """For how long from its start it keeps every healer from doing the same for a patient."""
        return 0

    def uses_up(self, visit: Visit) -> str:
        """A limited use of a feat that this attempt would spend."""
        return ""

    def begin(self, visit: Visit) -> None:
        """Starts the cooldowns that count from the start."""

    def opening_cut(self, visit: Visit) -> Change | None:
        """Harm done before the check."""
        return None

    def check(self, visit: Visit) -> Check | Pool | None:
        raise NotImplementedError

    def foreseen_check(self, visit: Visit) -> Check | Pool | None:
        """The check whose odds are shown, where the real one has no single target."""
        return self.check(visit)

    def change(self, visit: Visit, patient: Character, result: Result | None, hits: int = 0) -> Change | None:
        return None

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        """Applies the result to one patient."""
        self.change_health(visit, patient, self.change(visit, patient, roll.result, roll.total))

    def conclude(self, visit: Visit, roll: Roll | None) -> None:
        """Whatever follows once, after the patients."""

    def change_health(self, visit: Visit, patient: Character, change: Change | None, cause: str = "") -> int:
        if not change:
            return 0
        game = visit.game
        amount, roll = roll_amount(game, patient, change.purpose, change.amount, visit.healer if change.heals else None)
        if change.heals:
            health.heal(game, patient, amount, change.kind, cause or self.label, roll)
        else:
            health.hurt(game, patient, amount, change.kind, cause or f"botched {self.label}", roll=roll)
        return amount


def unfit(game: Game, healer: Character) -> Iterator[Refusal]:
    """What keeps a healer from every action (C5, C6)."""
    if healer.status != "alive":
        yield Refusal("incapacitated", f"{healer.name} is {healer.status} and can't act.")
    elif held := next(filter(conditions_of(game, healer).get, HELPLESS), None):
        yield Refusal("incapacitated", f"{healer.name} is {held} and can't act.")
    if healer.treatment:
        doing = game.rules.actions[healer.treatment.action].label
        yield Refusal("busy", f"{healer.name} is busy with {doing}.", until=healer.treatment.ends)


def lacks_kit(visit: Visit, thing: str) -> Iterator[Refusal]:
    if not supplies.equipped(visit.game, visit.healer, thing):
        yield Refusal("equipment", f"{visit.healer.name} needs {KITS.get(thing_key(thing), thing)}.", overridable=True)


def ward_size(visit: Visit) -> int:
    """F2: how many patients Ward Medic allows."""
    return 2 ** max(0, min(3, visit.healer.medicine_ranks - 1)) if visit.has_feat("ward-medic") else 1
