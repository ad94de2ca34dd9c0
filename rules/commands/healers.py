"""What the commands of healers share. Each makes a Visit, and stands in the file of its action."""

from typing import Any, ClassVar, Self

from pydantic import ConfigDict, model_validator

from rules.care import treatments
from rules.care.procedure import unfit
from rules.care.switches import SWITCHES
from rules.care.visit import Visit
from rules.clock.moving import advance
from rules.commands.base import Command, MovesTheClock, find, find_all, lacking, some
from rules.game import Game
from rules.refusal import foremost, invalid
from rules.state import Character, Treatment
from rules.values.fields import Bonus, Levels, Name, Names, Schema
from rules.values.validation import FieldError


def _describe_switches(schema: dict[str, Any]) -> None:
    """Lists each switch as a field in the API's description."""
    for switch in SWITCHES.values():
        schema["properties"][switch.name] = {"type": "boolean", "title": switch.label}


class WithSwitches(Schema):
    """Takes the name of any action's switch as a flag of its own, such as `"assurance": true`."""

    model_config = ConfigDict(json_schema_extra=_describe_switches)

    switches: dict[str, bool] = {}  # those flags, gathered

    @model_validator(mode="before")
    @classmethod
    def _gather_switches(cls, fields: Any) -> Any:
        if not isinstance(fields, dict) or SWITCHES.keys().isdisjoint(fields):
            return fields
        others = dict(fields)
        flags = {name: others.pop(name) for name in SWITCHES if name in fields}
        return others | {"switches": flags}

    @model_validator(mode="after")
    def _knows_its_switches(self) -> Self:
        for name in self.switches:
            if name not in SWITCHES:
                raise FieldError("switches", f"There is no switch called “{name[:60]}”.")
        return self

    @property
    def switched_on(self) -> list[str]:
        return [name for name, is_on in self.switches.items() if is_on]

    @property
    def switched_off(self) -> frozenset[str]:
        """Those that the command sets to false, and not those that it leaves out."""
        return frozenset(name for name, is_on in self.switches.items() if not is_on)


class Modifiers(WithSwitches):
    """What the GM can add to any healer's check (D4, C6)."""

    bonus: Bonus = 0
    advantage: Levels = 0
    override: bool = False

    def attempt(self, game: Game, action: str) -> Treatment:
        if self.advantage and not game.rules.checks.has_advantage:
            raise invalid(f"{game.rules.label} has no Advantage.", "advantage")
        return Treatment(
            action, bonus=self.bonus, advantage=self.advantage, switches=self.switched_on, override=self.override
        )


class HealersCommand(Command, Modifiers, MovesTheClock):
    # These go from the command to its treatment as they are.
    passed_on: ClassVar[tuple[str, ...]] = ()

    healer: Name
    wait: bool = True  # if false, a treatment that takes time only starts

    @property
    def action(self) -> str:
        return self.do

    @property
    def names(self) -> list[str]:
        """Those of its patients."""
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
        healer = self.user(game)
        patients = find_all(game, self.names, "patient")
        treatment = self.attempt(game, self.action)
        for name in self.passed_on:
            setattr(treatment, name, getattr(self, name))
        ailment = getattr(self, "ailment", None)
        if ailment:
            treatment.ailment = game.library.ailment_number(ailment)
        if self.action not in game.rules.actions:
            no_such_action = lacking(game, self.action.replace("_", " ").title())
            raise foremost(unfit(game, healer)) or no_such_action
        self.fill_in(game, treatment)
        duration = getattr(self, "duration", None)
        if duration:
            treatment.seconds = game.seconds(duration)
        visit = Visit(game, healer, patients, treatment)
        visit.action.validate(visit)
        return visit

    def run(self, game: Game) -> None:
        visit = self.visit(game)
        refusal = treatments.refusal(visit)
        if refusal:
            raise refusal
        treatments.start(visit)
        if self.wait and visit.treatment.ends > game.time:
            advance(game, visit.treatment.ends - game.time, self.halts, self.stop_at)


class OnPatients(HealersCommand):
    patient: Name | None = None
    patients: Names | None = None

    @model_validator(mode="after")
    def _names_someone(self) -> Self:
        self.check_patients()
        return self

    def check_patients(self) -> None:
        if bool(self.patient) == bool(self.patients):
            raise FieldError("patient", "Name one patient, or a list of patients.")

    @property
    def names(self) -> list[str]:
        if self.patient:
            return [self.patient]
        return self.patients or []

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
