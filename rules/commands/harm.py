"""What the GM does to a character's health: damage, healing and bleeding."""

import re
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules import cases
from rules.body import bleeding, health, illness, wounds
from rules.body.blows import Hit, strike
from rules.body.saving import make_save
from rules.commands import foes
from rules.commands.base import Command, ForPatients, find, find_all, lacking, not_applicable
from rules.commands.cases import Expose
from rules.commands.saving import CallsForSaves, DamageSave
from rules.dice.checks import Result
from rules.dice.expressions import DiceText, Expression
from rules.dice.source import Roll
from rules.events import BlowRolled
from rules.game import Game
from rules.library import DamageKind
from rules.refusal import invalid
from rules.rolls import roll_amount
from rules.state import Character
from rules.values.fields import DC, Amount, Chosen, DamageType, Line, Name, Names, Schema
from rules.values.validation import FieldError

MOST_BLEEDS = 50  # types of persistent damage on one character
_UNEXPLAINED = {"wound": "a wound", "ailment": "an ailment"}  # the cause, if the GM names none
_ARTICLE = re.compile(r"^(an?|the) ", re.IGNORECASE)


def _check_one_amount(amount: int | None, roll: str | None) -> None:
    if amount is None and roll is None:
        raise FieldError("amount", "This is needed.")
    if amount is not None and roll is not None:
        raise FieldError("amount", "Give a number or dice, not both.")


class Rolled(Command, ForPatients):
    """So many points, given as a number or as dice."""

    amount: Amount | None = None
    roll: DiceText | None = None  # in place of `amount`, and rolled for each patient

    @model_validator(mode="after")
    def _has_one_amount(self) -> Self:
        _check_one_amount(self.amount, self.roll)
        return self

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
    """So much of one type, in a blow of several."""

    amount: Amount | None = None
    roll: DiceText | None = None
    type: DamageType | None = None

    @model_validator(mode="after")
    def _has_one_amount(self) -> Self:
        _check_one_amount(self.amount, self.roll)
        return self

    @property
    def points(self) -> str:
        return self.roll or str(self.amount)


class Damage(_Points, CallsForSaves):
    """One blow for each patient. A save halves or doubles it before their resistances (E10)."""

    title = "{self.points} damage to {self.whom}{self.with_what}"

    type: DamageType | None = None
    parts: Annotated[list[PartFields], Field(min_length=1, max_length=20)] | None = None
    nonlethal: bool = False
    save: DamageSave | None = None  # each patient rolls it
    saved: Names = []  # these have succeeded, with no roll
    one_roll: bool = False  # dice are rolled once for all, under the first patient, as they are with a save
    ailment: Name | None = None  # the blow carries it, so whoever lives is exposed
    by: Name | None = None  # the foe who dealt it
    venom: bool = True  # it carries that foe's

    @model_validator(mode="after")
    def _has_one_amount(self) -> Self:
        if not self.parts:
            _check_one_amount(self.amount, self.roll)
        elif self.amount or self.roll or self.type:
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
        if self.ailment:
            return f", with {self.ailment}"
        return ""

    def run(self, game: Game) -> None:
        save = self.ready_save(game, self.save, "save")
        source = []  # the foe who dealt it or, if the GM named only their group, all of them
        if self.by:
            source = foes.named(game, self.by, "by")
        if self.ailment:
            game.library.ailment_number(self.ailment)  # an unknown name is refused before a dead patient is
        results = self._results_given(game, self.chosen(game))
        patients = self.living(game)

        shared_hits = None
        if save:
            # Everyone saves before anyone is hurt, so that a blessing which this blow ends still helps.
            shared_hits = self._hits_told_apart(game, patients[0])
            for patient in patients:
                if patient.number not in results:
                    game.attempt([patient.number], self._roll_save, game, patient, save, results)
            game.ask_for_rolls()

        for patient in patients:
            hits = shared_hits or self._hits(game, patient)
            if self.one_roll:
                shared_hits = _without_rolls(hits)
            result = results.get(patient.number, "failure")
            if not self._avoids_it(result):
                game.attempt([patient.number], self._strike, game, patient, hits, result, source)
        self._carry_ailments(game, patients, source)

    def _results_given(self, game: Game, patients: list[Character]) -> dict[int, Result]:
        saved = {character.number for character in find_all(game, self.saved, "saved")}
        if not saved <= {patient.number for patient in patients}:
            raise invalid("Only those who take this damage can save against it.", "saved")
        return dict.fromkeys(saved, "success")

    def _hits(self, game: Game, patient: Character) -> list[Hit]:
        hits = []
        for part in self.all_parts:
            amount, roll = roll_amount(game, patient, "damage", Expression.parse(part.points))
            hits.append(Hit(amount, part.type or "", roll))
        return hits

    def _hits_told_apart(self, game: Game, first_patient: Character) -> list[Hit]:
        """The dice get an event of their own, since the first patient may take none of the blow."""
        hits = self._hits(game, first_patient)
        rolls = [hit.roll for hit in hits if hit.roll]
        if rolls:
            game.tell(BlowRolled(sum(hit.amount for hit in hits), rolls))
        return _without_rolls(hits)

    def _roll_save(self, game: Game, patient: Character, save: str, results: dict[int, Result]) -> None:
        assert self.save
        results[patient.number] = make_save(game, patient, save, self.save.dc, "damage").result or "failure"

    def _avoids_it(self, result: Result) -> bool:
        if result == "success":
            return self.save is not None and self.save.on_success == "none"
        return result == "critical_success"

    def _strike(self, game: Game, patient: Character, hits: list[Hit], result: Result, source: list[Character]) -> None:
        if result == "success":
            hits = [hit._replace(amount=game.rules.wounds.half(hit.amount)) for hit in hits]
        elif result == "critical_failure":
            hits = [hit._replace(amount=2 * hit.amount) for hit in hits]
        cause = self._cause(source)
        strike(
            game,
            patient,
            hits,
            self.kind,
            cause or _UNEXPLAINED[self.kind],
            critical=self.critical or result == "critical_failure",
            nonlethal=self.nonlethal,
            unexplained=not cause,
            saved=result == "success",
        )

    def _cause(self, source: list[Character]) -> str:
        """Such as "Ghoul 2", or with a cause typed as well, "Ghoul 2's bite"."""
        if not source:
            return self.cause
        name = source[0].name
        if source[0].foe and len(source) > 1:
            name = source[0].foe.place
        if self.cause:
            return f"{name}'s {_ARTICLE.sub('', self.cause)}"
        return name

    def _carry_ailments(self, game: Game, patients: list[Character], source: list[Character]) -> None:
        """Whoever lives is exposed, however little of the damage they took (E8)."""
        if self.venom and source and source[0].foe and source[0].foe.venom is not None:
            for patient in patients:
                if not patient.dead:
                    game.attempt([patient.number], _envenom, game, patient, source[0].foe.venom)
        if self.ailment:
            names = [patient.name for patient in patients]
            Expose.model_construct(do="expose", patients=names, ailment=self.ailment).run(game)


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
        if self.cause:
            return f"{bleeding.in_words(self.type)} from {self.cause}"
        return bleeding.in_words(self.type)

    def run(self, game: Game) -> None:
        patients = self.living(game)
        if not game.rules.wounds.persistent:
            raise lacking(game, "bleeding")
        for patient in patients:
            if len(patient.bleeds) >= MOST_BLEEDS and not patient.bleed_of(self.type):
                raise invalid(f"{patient.name} can take at most {MOST_BLEEDS} types of persistent damage.", "type")
            bleeding.begin(game, patient, self.damage, self.type, self.dc)


class EndBleed(Command):
    title = "End {patient}'s {self.what}"

    patient: Name
    type: DamageType = "bleed"

    @property
    def what(self) -> str:
        return bleeding.in_words(self.type)

    def run(self, game: Game) -> None:
        patient = find(game, self.patient)
        bleed = patient.bleed_of(self.type)
        if bleed is None:
            raise not_applicable(f"{patient.name} is taking no {self.type} damage.")
        bleeding.end(game, patient, bleed)


class RollPenalty(Command):
    """Makes the roll for a wound penalty that damage offered (H5)."""

    title = "Roll for {patient}'s wound penalty"

    patient: Name

    def run(self, game: Game) -> None:
        patient = find(game, self.patient)
        points = patient.penalty_offer
        if not points:
            raise not_applicable(f"{patient.name} has no wound penalty to roll for.")
        patient.penalty_offer = 0
        wounds.roll_penalty(game, patient, points, patient.penalty_offer_type)


def _envenom(game: Game, patient: Character, number: int) -> None:
    """A venom with a save allows it. A pool venom is already in the wound, so it needs no Transmission roll (E8)."""
    ailment = game.library.ailments[number]
    if ailment.has_save or illness.is_immune(patient, ailment):
        cases.expose(game, patient, number, ailment)
    else:
        cases.course_of(ailment).infect(game, patient, number, ailment)


def _without_rolls(hits: list[Hit]) -> list[Hit]:
    return [hit._replace(roll=None) for hit in hits]
