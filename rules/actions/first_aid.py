"""First Aid: Stabilize and Stop Bleeding (T1, T2)."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from rules.body import bleeding, conditions, cooldowns, dying, supplies
from rules.care.action import ACTIONS, TOOLS, Action
from rules.care.visit import HealthChange, Visit
from rules.commands.healers import OnPatients
from rules.dice.checks import Check, Pool, Result
from rules.dice.expressions import Expression
from rules.dice.source import Roll
from rules.game import Game
from rules.refusal import Refusal
from rules.rolls import passed
from rules.state import Character, Cooldown, Treatment
from rules.values.fields import Chosen
from rules.values.house_rules import HouseDC, HouseRule


class FirstAidCommand(OnPatients):
    title = "{self.use} on {self.whom}"

    treat: Annotated[Literal["stabilize", "stop_bleeding"], Chosen]

    @property
    def action(self) -> str:
        return self.treat

    @property
    def use(self) -> str:
        """As its button says it: "Stabilize" or "Stop Bleeding"."""
        return ACTIONS[self.treat].label


class FirstAid(Action):
    """With no `kit` to insist on, 1 SUP stands in for healer's tools."""

    part_of = "First Aid"
    urgent = True
    once_a_round = True  # for each healer and patient
    odds_are_secret = True  # the DC may be that of a poison

    @property
    def do(self) -> str:
        return "first_aid"

    def naming(self, game: Game, treatment: Treatment) -> dict[str, Any]:
        return {"do": self.do, "treat": self.name}

    def sup(self, visit: Visit) -> int:
        if self.kit or supplies.equipped(visit.game, visit.healer, TOOLS):
            return 0
        return 1

    def lacks(self, visit: Visit) -> Iterator[Refusal]:
        if self.kit:
            yield from super().lacks(visit)
        elif self.sup(visit) > supplies.stock(visit.game, visit.healer):
            yield Refusal("supplies", f"{visit.healer.name} needs healer's tools or 1 SUP.", overridable=True)

    def patient_obstacles(self, visit: Visit, patient: Character) -> Iterator[Refusal]:
        held = cooldowns.blocking(visit.game, patient, "first_aid", visit.healer)
        return cooldowns.refusals(visit.game, patient, f"{visit.healer.name}'s First Aid", held)

    def begin(self, visit: Visit) -> None:
        if self.once_a_round:
            game = visit.game
            cooldowns.start(game, visit.patient, Cooldown("first_aid", visit.healer.number, game.time, game.next_round))


class Stabilize(FirstAid):
    name = "stabilize"
    label = "Stabilize"
    rule = "t1"
    doing = "tries to stabilize {patients}"
    trying = "trying to stabilize"
    success_does = "makes {patient} Stable"
    botch_does = "adds 1 Exhaustion"
    prognosis_place = 1

    dc = HouseRule("stabilize_dc", HouseDC, 15, "DC to stabilize", "Before anything that the rules add to it.")

    def patient_obstacles(self, visit: Visit, patient: Character) -> Iterator[Refusal]:
        if patient.status != "dying":
            yield Refusal("not_applicable", f"{patient.name} is not Dying.")
        yield from super().patient_obstacles(visit, patient)

    def stabilizes(self, visit: Visit) -> bool:
        return True

    def check(self, visit: Visit) -> Check | Pool:
        return visit.medicine_check(visit.house_rule(self.dc))

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        if passed(roll):
            dying.end(visit.game, patient, "stable")
        elif roll.result == "critical_failure":
            self.botch(visit, patient)

    def botch(self, visit: Visit, patient: Character) -> None:
        conditions.set_exhaustion(visit.game, patient, patient.exhaustion + 1)


class StopBleeding(FirstAid):
    name = "stop_bleeding"
    label = "Stop Bleeding"
    rule = "t2"
    doing = "tries to stop {patients}'s bleeding"
    trying = "trying to stop the bleeding"
    success_does = "ends the bleeding"
    prognosis_place = 2

    dc = HouseRule("stop_bleeding_dc", HouseDC, 10, "DC to stop bleeding", "Unless the bleed has a DC of its own.")
    critical_healing: HealthChange | None = HealthChange(Expression.parse("1d4"))

    def patient_obstacles(self, visit: Visit, patient: Character) -> Iterator[Refusal]:
        if not patient.bleeding:
            yield Refusal("not_applicable", f"{patient.name} is not Bleeding.")
        yield from super().patient_obstacles(visit, patient)

    def check(self, visit: Visit) -> Check:
        return visit.medicine_check(visit.house_rule(self.dc))

    def change(self, visit: Visit, patient: Character, result: Result | None, hits: int = 0) -> HealthChange | None:
        if result == "critical_failure" and patient.bleeding:
            return HealthChange(Expression.parse(patient.bleeding.damage), "bleed", type="bleed")
        if result == "critical_success":
            return self.critical_healing
        return None

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        if passed(roll) and patient.bleeding:
            bleeding.end(visit.game, patient, patient.bleeding)
        super().resolve(visit, patient, roll)
