"""Treat Exhaustion, during a short rest (T3)."""

import math
from collections.abc import Iterator
from typing import Any

from rules.care.action import TOOLS, Action
from rules.care.visit import Visit
from rules.dice.checks import Check
from rules.dice.source import Roll
from rules.events import FlatChecked
from rules.refusal import Refusal
from rules.rolls import passed, roll_flat
from rules.state import Character

WASTED_BELOW = 10  # after a botch, a patient who fails this flat check gains nothing from the rest


class TreatExhaustion(Action):
    name = "treat_exhaustion"
    label = "Treat Exhaustion"
    rule = "t3"
    doing = "treats {patients}'s Exhaustion"
    success_does = "has the short rest remove 1 more level"
    botch_does = "may waste the rest"
    trained = True
    kit = TOOLS
    by_itself = False
    during = "short"

    def command(self, visit: Visit) -> dict[str, Any]:
        healer, patients = visit.healer.name, [patient.name for patient in visit.patients]
        resting = list(dict.fromkeys([healer, *patients]))
        return {"do": "short_rest", "characters": resting, self.name: {"healer": healer, "patients": patients}}

    def patient_obstacles(self, visit: Visit, patient: Character) -> Iterator[Refusal]:
        if not patient.exhaustion:
            yield Refusal("not_applicable", f"{patient.name} has no Exhaustion.")

    def most_patients(self, visit: Visit) -> int:
        return math.ceil(visit.healer.medicine_ranks / 2)

    def sup(self, visit: Visit) -> int:
        return len(visit.patients)

    def sup_spent(self, visit: Visit, roll: Roll | None) -> int:
        """A plain failure costs only half."""
        if roll and roll.result == "failure":
            return math.ceil(visit.treatment.sup / 2)
        return visit.treatment.sup

    def seconds(self, visit: Visit) -> int:
        return visit.game.rules.rests["short"].seconds(visit.game)

    def check(self, visit: Visit) -> Check:
        return visit.medicine_check(20)

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        # Only those who are still in the rest that it began with gain.
        rest = patient.rest
        if not rest or (rest.kind, rest.started) != ("short", visit.treatment.started):
            return
        if passed(roll):
            rest.extra_levels = 2 if roll.result == "critical_success" else 1
        elif roll.result == "critical_failure":
            flat = roll_flat(visit.game, patient, WASTED_BELOW)
            visit.game.tell(FlatChecked(patient.tag, "rest", flat))
            rest.wasted = not passed(flat)
