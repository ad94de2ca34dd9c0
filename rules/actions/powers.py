"""Using a power that the GM has defined: a remedy that is held by name and costs nothing (P3)."""

from collections.abc import Iterator
from typing import Any

from rules.care.entries import EntryAction
from rules.care.remedy_effects import Dose
from rules.care.visit import Visit
from rules.commands.healers import OnPatients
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
    name = "use_power"
    label = "Use a power"
    rule = "p3"
    prognosis_place = 8

    def naming(self, game: Game, treatment: Treatment) -> dict[str, Any]:
        return {"do": self.name, "power": self.subject(game, treatment)}

    def candidates(self, game: Game, patient: Character) -> list[Treatment]:
        return [self.aimed_at(number) for number, power in game.library.powers.items() if not power.retired]

    def changes_the_odds(self, game: Game, treatment: Treatment) -> bool:
        return _power(game, treatment).treats != "wound_penalties"

    def is_sound(self, game: Game, treatment: Treatment) -> bool:
        return treatment.power in game.library.powers

    def power_needed(self, visit: Visit) -> str | None:
        return _power(visit.game, visit.treatment).name

    def useless(self, visit: Visit, given: list[Dose]) -> Iterator[Refusal]:
        """With nothing to spend, there is nothing for an override to force."""
        treats = _power(visit.game, visit.treatment).treats
        for dose in given:
            patient = dose.patient
            if patient.dead:
                yield Refusal("not_applicable", f"{patient.name} is dead.")
            elif not getattr(patient, treats):
                yield Refusal("not_applicable", f"{patient.name} has no {treats.replace('_', ' ')}.")


def _power(game: Game, treatment: Treatment) -> Power:
    return game.library.powers[treatment.power or 0]
