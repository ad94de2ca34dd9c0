"""First Aid (F4)."""

from rules.actions import first_aid
from rules.body import bleeding
from rules.body.recovery import RECOVERY_DC
from rules.care.action import TOOLS, Visit
from rules.dice.checks import Check
from rules.dice.source import Roll
from rules.rolls import passed
from rules.state import Character
from rules.systems.pf2e.dying import DYING
from rules.systems.pf2e.sheet import WithToolkit

ASSISTED_DC = 10


class Stabilize(WithToolkit, first_aid.Stabilize):
    rule, kit, once_a_round = "f4", TOOLS, False

    def check(self, visit: Visit) -> Check:
        over_recovery = (visit.game.settings.stabilize_dc or self.usual_dc) - RECOVERY_DC
        return visit.medicine_check(over_recovery + DYING.recovery_dc(visit.game, visit.patient))

    def botch(self, visit: Visit, patient: Character) -> None:
        DYING.set_value(visit.game, patient, patient.dying + 1)


class StopBleeding(WithToolkit, first_aid.StopBleeding):
    rule, kit, once_a_round, critical_healing = "f4", TOOLS, False, None
    then_flat, usual_dc = ASSISTED_DC, 15

    def check(self, visit: Visit) -> Check:
        bleed = visit.patient.bleeding
        return super().check(visit) if not bleed or bleed.dc is None else visit.medicine_check(bleed.dc)

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        if passed(roll) and patient.bleeding:
            bleeding.try_to_end(visit.game, patient, patient.bleeding, ASSISTED_DC)
        else:
            super().resolve(visit, patient, roll)
