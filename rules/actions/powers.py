"""Using a power that the GM has defined (P3)."""

from collections.abc import Iterator
from typing import Any

from rules.body import health, supplies
from rules.body.modifiers import points_per_hit
from rules.care.action import Change, Visit, lacks_kit
from rules.care.entries import EntryAction
from rules.commands.healers import OnPatients
from rules.dice.checks import Pool, Result
from rules.dice.expressions import Expression
from rules.dice.source import Roll
from rules.game import Game
from rules.library import Power
from rules.refusal import Refusal
from rules.state import Character, Treatment
from rules.values.fields import Name


class UsePowerCommand(OnPatients):
    title = "{power} on {self.whom}"

    power: Name

    def fill_in(self, game: Game, treatment: Treatment) -> None:
        treatment.power = game.library.power_number(self.power)


class UsePower(EntryAction):
    name, label, rule = "use_power", "Use a power", "p3"
    prognosis_place = 8

    def naming(self, game: Game, treatment: Treatment) -> dict[str, Any]:
        return {"do": self.name, "power": self.subject(game, treatment)}

    def candidates(self, game: Game, patient: Character) -> list[Treatment]:
        return [Treatment(self.name, power=number) for number, one in game.library.powers.items() if not one.retired]

    def changes_the_odds(self, game: Game, treatment: Treatment) -> bool:
        return game.library.powers[treatment.power or 0].treats != "wound_penalties"

    def is_sound(self, game: Game, treatment: Treatment) -> bool:
        return treatment.power in game.library.powers

    def power(self, visit: Visit) -> Power:
        assert visit.treatment.power is not None
        return visit.game.library.powers[visit.treatment.power]

    def lacks(self, visit: Visit) -> Iterator[Refusal]:
        power = self.power(visit)
        if not supplies.holds(visit.game, visit.healer, power.name):
            yield Refusal("untrained", f"{visit.healer.name} doesn't have {power.name}.")
        for thing in power.equipment:
            yield from lacks_kit(visit, thing)

    def patient_obstacles(self, visit: Visit, patient: Character) -> Iterator[Refusal]:
        power = self.power(visit)
        if not getattr(patient, power.treats):
            yield Refusal("not_applicable", f"{patient.name} has no {power.treats.replace('_', ' ')}.")
        yield from self.cooling(visit, patient)

    def check(self, visit: Visit) -> Pool:
        return visit.medicine_pool(1)

    def change(self, visit: Visit, patient: Character, result: Result | None, hits: int = 0) -> Change | None:
        treats = self.power(visit).treats
        if treats == "wound_penalties" or not hits:
            return None
        amount = Expression(plus=hits * points_per_hit(visit.game, patient))
        return Change(amount, kind="wound" if treats == "wound_damage" else "ailment")

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        power = self.power(visit)
        if power.treats == "wound_penalties":
            health.heal_penalties(visit.game, patient, roll.total)
        self.change_health(visit, patient, self.change(visit, patient, roll.result, roll.total), power.name)
