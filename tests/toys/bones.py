from rules.body import health
from rules.care.action import TOOLS
from rules.care.orderable import OrderableAction
from rules.care.visit import HealthChange
from rules.commands.healers import OnPatients
from rules.dice.checks import SUCCESSES
from rules.dice.expressions import Expression
from rules.refusal import Refusal
from rules.rolls import passed
from rules.time.durations import HOUR


class SetBoneCommand(OnPatients):
    title = "Set {self.whom}'s bone"


class SetBone(OrderableAction):
    name, label, rule = "set_bone", "Set a Bone", "h5"
    doing, trying = "sets {patients}'s bone", "setting the bone"
    trained, kit = True, TOOLS
    heals = patches_up = True
    order_place = prognosis_place = 9

    def patient_obstacles(self, visit, patient):
        if not patient.wound_penalties:
            yield Refusal("not_applicable", f"{patient.name} has no wound penalty.")

    def seconds(self, visit):
        return HOUR

    def check(self, visit):
        return visit.medicine_check(20)

    def change(self, visit, patient, result, hits=0):
        return HealthChange(Expression.parse("1d4")) if result in SUCCESSES else None

    def resolve(self, visit, patient, roll):
        super().resolve(visit, patient, roll)
        if passed(roll):
            health.heal_penalties(visit.game, patient, 1)
