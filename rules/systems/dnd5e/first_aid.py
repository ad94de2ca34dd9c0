"""First Aid, which needs nothing and can be repeated (G3)."""

from collections.abc import Iterator

from rules.actions import first_aid
from rules.body import conditions
from rules.care.visit import Visit
from rules.dice.source import Roll
from rules.refusal import Refusal
from rules.rolls import passed
from rules.state import Character


class _BareHanded(first_aid.FirstAid):
    once_a_round = False

    def sup(self, visit: Visit) -> int:
        return 0


def _is_only_knocked_out(patient: Character) -> bool:
    return patient.status == "alive" and conditions.is_knocked_out(patient)


class Stabilize(_BareHanded, first_aid.Stabilize):
    rule = "g3"
    botch_does = ""  # a check has no criticals here
    dc = first_aid.Stabilize.dc.usually(10)

    def patient_obstacles(self, visit: Visit, patient: Character) -> Iterator[Refusal]:
        """In 2024 the same check wakes someone whom a nonlethal blow has knocked out (G2)."""
        if not _is_only_knocked_out(patient):
            yield from super().patient_obstacles(visit, patient)

    def promise(self, visit: Visit) -> str:
        if _is_only_knocked_out(visit.patient):
            return f"wakes {visit.patient.name}"
        return super().promise(visit)

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        if not _is_only_knocked_out(patient):
            super().resolve(visit, patient, roll)
        elif passed(roll):
            conditions.end_knockout(visit.game, patient)


class StopBleeding(_BareHanded, first_aid.StopBleeding):
    rule = "g3"

    def risk(self, visit: Visit) -> str:
        return ""
