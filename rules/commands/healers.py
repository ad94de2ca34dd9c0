"""What the commands of healers share. Each makes a Visit, and stands in the file of its action."""

from dataclasses import replace
from typing import Any, ClassVar, Self

from pydantic import model_validator

from rules import clock
from rules.care import treatments
from rules.care.action import Visit, unfit
from rules.commands.base import Command, MovesTheClock, find, find_all, lacking, some
from rules.game import Game
from rules.refusal import invalid
from rules.state import Character, Treatment
from rules.values.fields import Bonus, Levels, Name, Names, Schema
from rules.values.validation import FieldError


class Modifiers(Schema):
    """What the GM can add to any healer's check (D4, C6)."""

    bonus: Bonus = 0
    advantage: Levels = 0
    assurance: bool = False
    override: bool = False

    def attempt(self, game: Game, action: str) -> Treatment:
        if self.advantage and not game.rules.checks.has_advantage:
            raise invalid(f"{game.rules.label} has no Advantage.", "advantage")
        treatment = Treatment(action, bonus=self.bonus, advantage=self.advantage)
        return replace(treatment, assurance=self.assurance, override=self.override)


class HealersCommand(Command, Modifiers, MovesTheClock):
    # These go from the command to its treatment as they are.
    passed_on: ClassVar[tuple[str, ...]] = ()

    healer: Name
    wait: bool = True

    @property
    def action(self) -> str:
        return self.do

    @property
    def names(self) -> list[str]:
        return []

    @property
    def moves_the_clock(self) -> bool:
        return self.wait

    def user(self, game: Game) -> Character:
        return find(game, self.healer, "healer")

    def fill_in(self, game: Game, treatment: Treatment) -> None:
        """Looks up whatever else the command names."""

    def visit(self, game: Game) -> Visit:
        """The attempt that this command asks for, whether or not the rules allow it now."""
        healer, patients = self.user(game), find_all(game, self.names, "patient")
        treatment = replace(self.attempt(game, self.action), **{name: getattr(self, name) for name in self.passed_on})
        if ailment := getattr(self, "ailment", None):
            treatment.ailment = game.library.ailment_number(ailment)
        if self.action not in game.rules.actions:
            raise next(unfit(game, healer), lacking(game, self.action.replace("_", " ").title()))
        self.fill_in(game, treatment)
        if duration := getattr(self, "duration", None):
            treatment.seconds = game.seconds(duration)
        visit = Visit(game, healer, patients, treatment)
        visit.action.validate(visit)
        return visit

    def run(self, game: Game) -> None:
        visit = self.visit(game)
        if refusal := treatments.refusal(visit):
            raise refusal
        treatments.start(visit)
        if self.wait and visit.treatment.ends > game.time:
            clock.advance(game, visit.treatment.ends - game.time, self.halts, self.stop_at)


class OnPatients(HealersCommand):
    patient: Name | None = None
    patients: Names | None = None

    @model_validator(mode="after")
    def _names_someone(self) -> Self:
        if bool(self.patient) == bool(self.patients):
            raise FieldError("patient", "Name one patient, or a list of patients.")
        return self

    @property
    def names(self) -> list[str]:
        return self.patients or [self.patient or ""]

    @property
    def whom(self) -> str:
        return some(self.names)


class OnOneself(HealersCommand):
    """For an action whose patient is its healer."""

    healer: Name | None = None  # type: ignore[assignment]
    patient: Name

    @property
    def names(self) -> list[str]:
        return [self.patient]

    def user(self, game: Game) -> Character:
        return find(game, self.patient)


class OnCases(OnPatients):
    ailment: Name


_OnPatients = OnPatients  # its name in the manual of 1.0.0


def as_command(visit: Visit) -> dict[str, Any]:
    return visit.action.command(visit)
