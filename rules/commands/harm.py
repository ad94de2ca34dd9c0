"""What the GM does to a character's health: damage, healing, bleeding, conditions and timed effects."""

from functools import partial
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.body import bleeding, conditions, health, wounds
from rules.body.blows import Hit, strike
from rules.commands.base import Command, ForPatients, Natural, find, find_all, lacking, not_applicable
from rules.commands.cases import Expose
from rules.dice.expressions import DiceText, Expression
from rules.dice.source import Roll
from rules.game import Game
from rules.library import DamageKind
from rules.refusal import invalid
from rules.rolls import roll_amount
from rules.state import Character, Effect
from rules.time.durations import Length
from rules.values.fields import DC, Amount, Bonus, Chosen, Condition, Count, DamageType, Line, Name, Names, Schema
from rules.values.validation import FieldError, S

DYING_IS_A_STATUS = "Dying is a status, not a condition. Deal damage, or set the status under Correct."


def _with_one_amount(fields: S, amount: int | None, roll: str | None) -> S:
    if (amount is None) == (roll is None):
        raise FieldError("amount", "Give a number or dice, not both." if roll else "This is needed.")
    return fields


class Rolled(Command, ForPatients):
    """So many points, given as a number or as dice."""

    amount: Amount | None = None
    roll: DiceText | None = None  # in place of `amount`, and rolled for each patient

    @model_validator(mode="after")
    def _has_one_amount(self) -> Self:
        return _with_one_amount(self, self.amount, self.roll)

    @property
    def points(self) -> str:
        return self.roll or str(self.amount)

    def rolled(self, game: Game, patient: Character, purpose: str) -> tuple[int, Roll | None]:
        return roll_amount(game, patient, purpose, Expression.parse(self.points))


class _Points(Rolled):
    kind: Annotated[DamageKind, Chosen] = "wound"
    cause: Line = ""
    critical: bool = False


class PartFields(Schema):
    amount: Amount | None = None
    roll: DiceText | None = None
    type: DamageType | None = None

    @model_validator(mode="after")
    def _has_one_amount(self) -> Self:
        return _with_one_amount(self, self.amount, self.roll)

    @property
    def points(self) -> str:
        return self.roll or str(self.amount)


class Damage(_Points):
    """One blow for each patient. Those in `saved` take half, rounded down, before their resistances."""

    title = "{self.points} damage to {self.whom}{self.with_what}"

    type: DamageType | None = None
    parts: Annotated[list[PartFields], Field(min_length=1, max_length=20)] | None = None
    nonlethal: bool = False
    saved: Names = []
    one_roll: bool = False  # dice are rolled once for all, under the first patient
    ailment: Name | None = None  # the blow carries it, so whoever lives is exposed

    @model_validator(mode="after")
    def _has_one_amount(self) -> Self:
        if not self.parts:
            return _with_one_amount(self, self.amount, self.roll)
        if self.amount or self.roll or self.type:
            raise FieldError("parts", "Give either parts, or one amount and its type.")
        return self

    @property
    def all_parts(self) -> list[PartFields]:
        return self.parts or [PartFields.model_construct(amount=self.amount, roll=self.roll, type=self.type)]

    @property
    def points(self) -> str:
        return " and ".join(f"{part.points} {part.type or ''}".strip() for part in self.all_parts)

    @property
    def with_what(self) -> str:
        return f", with {self.ailment}" if self.ailment else ""

    def run(self, game: Game) -> None:
        patients, saved = self.living(game), {one.number for one in find_all(game, self.saved, "saved")}
        if not saved <= {patient.number for patient in patients}:
            raise invalid("Only those who take this damage can save against it.", "saved")
        cause = self.cause or ("a wound" if self.kind == "wound" else "an ailment")
        blow = partial(strike, critical=self.critical, nonlethal=self.nonlethal, unexplained=not self.cause)
        hits: list[Hit] = []
        for patient in patients:
            hits = [hit._replace(roll=None) for hit in hits] if hits and self.one_roll else self._hits(game, patient)
            has_saved = patient.number in saved
            own = _halved(hits) if has_saved else hits
            game.attempt([patient.number], partial(blow, saved=has_saved), game, patient, own, self.kind, cause)
        if self.ailment:
            names = [patient.name for patient in patients]
            Expose.model_construct(do="expose", patients=names, ailment=self.ailment).run(game)

    def _hits(self, game: Game, patient: Character) -> list[Hit]:
        rolled = (
            (part, *roll_amount(game, patient, "damage", Expression.parse(part.points))) for part in self.all_parts
        )
        return [Hit(amount, part.type or "", roll) for part, amount, roll in rolled]


class Heal(_Points):
    title = "Heal {self.whom} {self.points}"

    def run(self, game: Game) -> None:
        for patient in self.living(game):
            amount, roll = self.rolled(game, patient, "healing")
            health.heal(game, patient, amount, self.kind, self.cause, roll, by_the_gm=not self.entered_by)


class Bleed(Command, ForPatients):
    """Bleeding or, with another `type`, persistent damage of that type."""

    title = "{self.whom}: {damage} {self.what}"

    damage: DiceText
    dc: DC | None = None
    type: DamageType = "bleed"
    cause: Line = ""  # for the journal

    @property
    def what(self) -> str:
        return f"{_persistent(self.type)} from {self.cause}" if self.cause else _persistent(self.type)

    def run(self, game: Game) -> None:
        patients = self.living(game)
        if not game.rules.wounds.persistent:
            raise lacking(game, "bleeding")
        for patient in patients:
            bleeding.begin(game, patient, self.damage, self.type, self.dc)


class EndBleed(Command):
    title = "End {patient}'s {self.what}"

    patient: Name
    type: DamageType = "bleed"

    @property
    def what(self) -> str:
        return _persistent(self.type)

    def run(self, game: Game) -> None:
        patient = find(game, self.patient)
        if not (bleed := next((bleed for bleed in patient.bleeds if bleed.type == self.type), None)):
            raise not_applicable(f"{patient.name} is taking no {self.type} damage.")
        bleeding.end(game, patient, bleed)


class SetCondition(Command, ForPatients):
    """A value of 0 removes it. With a `duration`, the clock ends it."""

    title = "{self.whom}: {self.what}"

    condition: Condition
    value: Count = 1
    duration: Length | None = None

    @property
    def what(self) -> str:
        if not self.value:
            return "no Exhaustion" if self.condition == "exhaustion" else f"no longer {self.condition}"
        return self.condition if self.value == 1 else f"{self.condition} {self.value}"

    def run(self, game: Game) -> None:
        if self.condition == "dying":
            raise invalid(DYING_IS_A_STATUS, "condition")
        for patient in self.living(game):
            if self.condition == "exhaustion" and game.rules.has("exhaustion") and not self.duration:
                conditions.set_exhaustion(game, patient, self.value)
            elif not self.value:
                conditions.remove(game, patient, self.condition)
            elif self.duration:
                until = game.time + game.seconds(self.duration)
                effect = Effect(game.new_number(), "condition", self.value, until, self.condition)
                conditions.begin_effect(game, patient, effect)
            else:
                conditions.set_condition(game, patient, self.condition, self.value)


class AddEffect(Command, ForPatients):
    """A bonus or Advantage on saves, or fast healing, until the clock ends it (D4, F7)."""

    title = "Give {self.whom} an effect"

    effect: Annotated[Literal["save_bonus", "save_advantage", "fast_healing"], Chosen]
    value: Bonus
    duration: Length

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.value == 0 or (self.effect == "fast_healing" and self.value < 0):
            raise FieldError("value", "This would do nothing.")
        if self.effect == "save_advantage" and abs(self.value) > 99:
            raise FieldError("value", "This can be at most 99 levels.")
        return self

    def run(self, game: Game) -> None:
        if self.effect == "save_advantage" and not game.rules.checks.has_advantage:
            raise invalid(f"{game.rules.label} has no Advantage.", "effect")
        for patient in self.living(game):
            until = game.time + game.seconds(self.duration)
            conditions.begin_effect(game, patient, Effect(game.new_number(), self.effect, self.value, until))


class EndEffect(Command):
    title = "End an effect on {patient}"

    patient: Name
    number: Natural

    def run(self, game: Game) -> None:
        patient = find(game, self.patient)
        if not (effect := next((effect for effect in patient.effects if effect.number == self.number), None)):
            raise not_applicable(f"That effect on {patient.name} has already ended.")
        conditions.end_effect(game, patient, effect)


class RollPenalty(Command):
    """Makes the roll for a wound penalty that damage offered (H5)."""

    title = "Roll for {patient}'s wound penalty"

    patient: Name

    def run(self, game: Game) -> None:
        patient = find(game, self.patient)
        if not (points := patient.penalty_offer):
            raise not_applicable(f"{patient.name} has no wound penalty to roll for.")
        patient.penalty_offer = 0
        wounds.roll_penalty(game, patient, points)


def _halved(hits: list[Hit]) -> list[Hit]:
    """The sum of each type is rounded down once."""
    halves: list[Hit] = []
    odd: dict[str, int] = {}
    for hit in hits:
        half, odd[hit.type] = divmod(hit.amount + odd.get(hit.type, 0), 2)
        halves.append(hit._replace(amount=half))
    return halves


def _persistent(type: str) -> str:
    return "bleeding" if type == "bleed" else f"persistent {type}"
