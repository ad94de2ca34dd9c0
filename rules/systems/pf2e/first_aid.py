"""First Aid (F4)."""

from rules.actions import first_aid
from rules.body import bleeding
from rules.body.recovery import RECOVERY_DC
from rules.care.action import TOOLS
from rules.care.visit import Visit
from rules.dice.checks import Check
from rules.dice.source import Roll
from rules.rolls import passed
from rules.state import Character
from rules.systems.pf2e.dying import DYING
from rules.systems.pf2e.sheet import WithToolkit

ASSISTED_DC = 10


class Stabilize(WithToolkit, first_aid.Stabilize):
    rule = "f4"
    kit = TOOLS
    once_a_round = False
    botch_does = "adds 1 to Dying"

    def check(self, visit: Visit) -> Check:
        """The book's DC is 5 over the patient's recovery DC."""
        over_recovery = visit.house_rule(self.dc) - RECOVERY_DC
        return visit.medicine_check(over_recovery + DYING.recovery_dc(visit.game, visit.patient))

    def botch(self, visit: Visit, patient: Character) -> None:
        DYING.set_value(visit.game, patient, patient.dying + 1)


class StopBleeding(WithToolkit, first_aid.StopBleeding):
    rule = "f4"
    kit = TOOLS
    once_a_round = False
    critical_healing = None
    then_flat = ASSISTED_DC
    success_does = "earns a flat check to end the bleeding"
    dc = first_aid.StopBleeding.dc.usually(15)

    def check(self, visit: Visit) -> Check:
        bleed = visit.patient.bleeding
        if bleed and bleed.dc is not None:
            return visit.medicine_check(bleed.dc)
        return super().check(visit)

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        if passed(roll) and patient.bleeding:
            bleeding.try_to_end(visit.game, patient, patient.bleeding, ASSISTED_DC)
        else:
            super().resolve(visit, patient, roll)
