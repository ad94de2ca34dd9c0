"""Cure and Treat Symptoms, for pool ailments (A7, A8)."""

from collections.abc import Iterator

from rules.body import health, illness
from rules.care.action import TOOLS
from rules.care.on_cases import CaseAction, follow_the_false_timer, lock_for_the_interval
from rules.care.visit import Visit
from rules.cases import diagnosis
from rules.commands.healers import OnCases
from rules.dice.checks import Pool
from rules.dice.source import Roll
from rules.events import CureAdvanced
from rules.game import Game
from rules.library import Ailment
from rules.refusal import Refusal
from rules.rolls import passed
from rules.state import Case, Character, Treatment
from rules.time.durations import Wait
from rules.values.house_rules import HouseRule


class CureCommand(OnCases):
    title = "Cure {self.whom}"


class TreatSymptomsCommand(OnCases):
    title = "Treat Symptoms on {self.whom}"


class PoolCaseAction(CaseAction):
    kit = TOOLS
    by_the_interval = True
    length = HouseRule("cure_takes", Wait, "none", "Curing takes", "Treat Symptoms too.")

    def seconds(self, visit: Visit) -> int:
        return visit.game.seconds(visit.house_rule(self.length))

    def takes(self, ailment: Ailment) -> bool:
        return ailment.tries_renew_with == "interval"

    def use_the_try(self, visit: Visit, patient: Character, case: Case, *, everyone: bool = False) -> None:
        lock = lock_for_the_interval(visit.game, self.name, visit.healer, patient, case, everyone=everyone)
        follow_the_false_timer(visit.game, patient, case, lock)


class Cure(PoolCaseAction):
    """Its hits add up on the case, from every healer who knows what it is, until they end it."""

    name, label, rule = "cure", "Cure", "a7"
    doing, trying = "works on a cure for {patients}'s {subject}", "working on a cure"
    success_does = "ends {patient}'s case"
    order_place, prognosis_place = 2, 5

    def progress(self, game: Game, case: Case) -> tuple[int, int] | None:
        needed = game.ailment(case).hits_to_cure(case)
        if needed is None:
            return None
        return case.cure_hits, needed

    def first(self, visit: Visit) -> Treatment | None:
        case = visit.patient.case_of(visit.treatment.ailment)
        if case and case.believed_by(visit.healer.number) is None:
            return Treatment("diagnose", ailment=case.ailment)
        return None

    def case_obstacles(self, visit: Visit, patient: Character, case: Case) -> Iterator[Refusal]:
        ailment = self.ailment(visit)
        if case.believed_by(visit.healer.number) is None:
            yield Refusal("undiagnosed", f"{visit.healer.name} has not diagnosed {patient.name}'s {ailment.name}.")
        if not ailment.can_be_cured:
            yield Refusal("incurable", f"{ailment.name} has no cure but a specific.")
        yield from super().case_obstacles(visit, patient, case)

    def check(self, visit: Visit) -> Pool:
        hits, needed = self._progress_as_believed(visit)
        return visit.medicine_pool(max(0, needed - hits))

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        game, case = visit.game, self.case(visit)
        in_vain = case.mistake_of(visit.healer.number) is not None
        if in_vain:
            case.vain_hits += roll.total
        else:
            case.cure_hits += roll.total
        self.use_the_try(visit, patient, case)
        hits, needed = self._progress_as_believed(visit)
        game.tell(CureAdvanced(patient.tag, game.case_tag(case), hits, needed, in_vain))
        if passed(roll) and not in_vain:
            health.end_case(game, patient, case, "cured")

    def _progress_as_believed(self, visit: Visit) -> tuple[int, int]:
        case = diagnosis.as_believed(visit.game, visit.patient, self.case(visit), visit.healer.number)
        progress = self.progress(visit.game, case)
        assert progress, "Cure takes only ailments that count its hits"
        return progress


class TreatSymptoms(PoolCaseAction):
    """Each hit is a level of Advantage on the next save. It needs no diagnosis."""

    name, label, rule = "treat_symptoms", "Treat Symptoms", "a8"
    doing, trying = "treats the symptoms of {patients}'s {subject}", "treating symptoms"
    success_does = "helps {patient}'s next save"
    on_a_phone = "blind"
    order_place, prognosis_place = 3, 4

    def check(self, visit: Visit) -> Pool:
        return visit.medicine_pool(1)

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        case = self.case(visit)
        self.use_the_try(visit, patient, case, everyone=True)
        if self.works(visit, patient, case):
            illness.hold(visit.game, patient, case, roll.total)
