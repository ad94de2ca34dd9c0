"""Treat Exhaustion, during a short rest (T3)."""

from collections.abc import Iterator
from typing import Any

from rules.care.action import TOOLS, Action, Visit
from rules.dice.checks import Check
from rules.dice.source import Roll
from rules.events import FlatChecked
from rules.refusal import Refusal
from rules.rolls import passed, roll_flat
from rules.state import Character

WASTED_BELOW = 10


class TreatExhaustion(Action):
    name, label, rule = "treat_exhaustion", "Treat Exhaustion", "t3"
    doing = "treats {patients}'s Exhaustion"
    trained, kit = True, TOOLS
    by_itself, during = False, "short"

    def command(self, visit: Visit) -> dict[str, Any]:
        healer, patients = visit.healer.name, [patient.name for patient in visit.patients]
        resting = list(dict.fromkeys([healer, *patients]))
        return {"do": "short_rest", "characters": resting, self.name: {"healer": healer, "patients": patients}}

    def patient_obstacles(self, visit: Visit, patient: Character) -> Iterator[Refusal]:
        if not patient.exhaustion:
            yield Refusal("not_applicable", f"{patient.name} has no Exhaustion.")

    def most_patients(self, visit: Visit) -> int:
        return -(-visit.healer.medicine_ranks // 2)

    def sup(self, visit: Visit) -> int:
        return len(visit.patients)

    def sup_spent(self, visit: Visit, roll: Roll | None) -> int:
        return -(-visit.treatment.sup // 2) if roll and roll.result == "failure" else visit.treatment.sup

    def seconds(self, visit: Visit) -> int:
        return visit.game.rules.rests["short"].seconds(visit.game)

    def check(self, visit: Visit) -> Check:
        return visit.medicine_check(20)

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        rest = patient.rest
        if not rest or (rest.kind, rest.started) != ("short", visit.treatment.started):
            return
        if passed(roll):
            rest.extra_levels = 2 if roll.result == "critical_success" else 1
        elif roll.result == "critical_failure":
            flat = roll_flat(visit.game, patient, WASTED_BELOW)
            visit.game.tell(FlatChecked(patient.tag, "rest", flat))
            rest.wasted = not passed(flat)
