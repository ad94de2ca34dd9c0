"""Helping to put out persistent damage (F7)."""

from collections.abc import Iterator
from typing import Any

from rules.body import bleeding
from rules.care.action import Action
from rules.care.visit import Visit
from rules.commands.healers import OnPatients
from rules.dice.source import Roll
from rules.game import Game
from rules.refusal import Refusal
from rules.state import Bleed, Character, Treatment
from rules.systems.pf2e.first_aid import ASSISTED_DC
from rules.values.fields import DC, DamageType

_TITLES = {"fire": "Put out the fire", "bleed": "Press on the wound"}


class AssistRecoveryCommand(OnPatients):
    title = "Help end {self.whom}'s persistent {type}"
    passed_on = ("dc",)

    type: DamageType
    dc: DC | None = None

    def fill_in(self, game: Game, treatment: Treatment) -> None:
        treatment.choice = self.type


class AssistRecovery(Action):
    name = "assist_recovery"
    label = "Put it out"
    rule = "f7"
    doing = "tries to end {patients}'s persistent {subject}"
    success_does = "ends that persistent damage"
    odds_are_secret = True
    asks = ("dc",)

    def subject(self, game: Game, treatment: Treatment) -> str:
        return treatment.choice

    def title(self, game: Game, treatment: Treatment) -> str:
        return _TITLES.get(treatment.choice, f"Help against {treatment.choice}")

    def naming(self, game: Game, treatment: Treatment) -> dict[str, Any]:
        return {"do": self.do, "type": treatment.choice}

    def candidates(self, game: Game, patient: Character) -> list[Treatment]:
        return [Treatment(self.name, choice=bleed.type) for bleed in patient.bleeds]

    def is_urgent(self, visit: Visit) -> bool:
        """Bleeding has First Aid."""
        return visit.treatment.choice != "bleed"

    def switches(self, visit: Visit) -> dict[str, str]:
        return {}

    def patient_obstacles(self, visit: Visit, patient: Character) -> Iterator[Refusal]:
        if not self._bleed(visit, patient):
            yield Refusal("not_applicable", f"{patient.name} is taking no persistent {visit.treatment.choice} damage.")

    def check(self, visit: Visit) -> None:
        return None

    def flat_dc(self, visit: Visit) -> int:
        if visit.treatment.dc is None:
            return ASSISTED_DC
        return visit.treatment.dc

    def conclude(self, visit: Visit, roll: Roll | None) -> None:
        bleed = self._bleed(visit, visit.patient)
        if bleed:
            bleeding.try_to_end(visit.game, visit.patient, bleed, self.flat_dc(visit))

    def _bleed(self, visit: Visit, patient: Character) -> Bleed | None:
        for bleed in patient.bleeds:
            if bleed.type == visit.treatment.choice:
                return bleed
        return None
