"""Cure and Treat Symptoms, for pool ailments (A7, A8)."""

from collections.abc import Iterator

from rules.body import health, illness
from rules.care.action import TOOLS, Visit
from rules.care.on_cases import CaseAction, lock_for_the_interval
from rules.commands.healers import OnCases
from rules.dice.checks import Pool
from rules.dice.source import Roll
from rules.events import CureAdvanced
from rules.game import Game
from rules.library import Ailment, PoolAilment
from rules.refusal import Refusal
from rules.rolls import passed
from rules.state import Case, Character, Treatment


def hits_to_cure(game: Game, case: Case) -> int:
    ailment = game.ailment(case)
    assert isinstance(ailment, PoolAilment)
    return ailment.hits_to_cure(case)


class CureCommand(OnCases):
    title = "Cure {self.whom}"


class TreatSymptomsCommand(OnCases):
    title = "Treat Symptoms on {self.whom}"


class PoolCaseAction(CaseAction):
    kit, by_the_interval = TOOLS, True

    def takes(self, ailment: Ailment) -> bool:
        return isinstance(ailment, PoolAilment)


class Cure(PoolCaseAction):
    name, label, rule = "cure", "Cure", "a7"
    doing, trying = "works on a cure for {patients}'s {subject}", "working on a cure"
    order_place, prognosis_place = 2, 5

    def progress(self, game: Game, case: Case) -> tuple[int, int] | None:
        return (case.cure_hits, hits_to_cure(game, case)) if self.takes(game.ailment(case)) else None

    def first(self, visit: Visit) -> Treatment | None:
        case = visit.patient.case_of(visit.treatment.ailment)
        return Treatment("diagnose", ailment=case.ailment) if case and not case.known_to(visit.healer.number) else None

    def case_obstacles(self, visit: Visit, patient: Character, case: Case) -> Iterator[Refusal]:
        ailment = self.ailment(visit)
        if not case.known_to(visit.healer.number):
            yield Refusal("undiagnosed", f"{visit.healer.name} has not diagnosed {patient.name}'s {ailment.name}.")
        if isinstance(ailment, PoolAilment) and not ailment.curable:
            yield Refusal("incurable", f"{ailment.name} has no cure: it runs its course.")
        yield from super().case_obstacles(visit, patient, case)

    def check(self, visit: Visit) -> Pool:
        case = self.case(visit)
        return visit.medicine_pool(max(0, hits_to_cure(visit.game, case) - case.cure_hits))

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        game, case = visit.game, self.case(visit)
        case.cure_hits += roll.total
        lock_for_the_interval(game, self.name, visit.healer, patient, case)
        game.tell(CureAdvanced(patient.tag, game.case_tag(case), case.cure_hits, hits_to_cure(game, case)))
        if passed(roll):
            health.end_case(game, patient, case, "cured")


class TreatSymptoms(PoolCaseAction):
    name, label, rule = "treat_symptoms", "Treat Symptoms", "a8"
    doing, trying = "treats the symptoms of {patients}'s {subject}", "treating symptoms"
    on_a_phone = "blind"
    order_place, prognosis_place = 3, 4

    def check(self, visit: Visit) -> Pool:
        return visit.medicine_pool(1)

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        case = self.case(visit)
        lock_for_the_interval(visit.game, self.name, visit.healer, patient, case, everyone=True)
        illness.hold(visit.game, patient, case, roll.total)
