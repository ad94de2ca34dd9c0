"""Treat Poison and Treat Disease (T4, T5)."""

from collections.abc import Iterator

from rules.body import cooldowns, illness
from rules.care.action import TOOLS
from rules.care.on_cases import CaseAction, lock_until_the_save
from rules.care.orderable import Wait
from rules.care.visit import Visit
from rules.cases import course_of
from rules.commands.healers import OnCases
from rules.dice.checks import RESULTS, Check
from rules.dice.source import Roll
from rules.game import Game
from rules.library import DISEASES, POISONS, Ailment
from rules.refusal import Refusal, invalid
from rules.rolls import passed
from rules.state import Case, Character
from rules.time.durations import HOUR, Length

# The levels of Advantage that each result gives the next save.
LEVELS = dict(zip(RESULTS, (3, 1, 0, -1), strict=True))
DISEASE_TAKES = 8 * HOUR


class TreatPoisonCommand(OnCases):
    title = "Treat Poison on {self.whom}"


class TreatDiseaseCommand(OnCases):
    title = "Treat Disease on {self.whom}"

    duration: Length | None = None


class Nursing(CaseAction):
    """Helps the next save, and locks the healer out until it is made."""

    trained, kit = True, TOOLS
    kinds: tuple[str, ...]
    doing = "treats {patients} for {subject}"
    success_does = "helps {patient}'s next save"
    botch_does = "hinders it"
    on_a_phone = "blind"

    def takes(self, ailment: Ailment) -> bool:
        return ailment.kind in self.kinds

    def case_obstacles(self, visit: Visit, patient: Character, case: Case) -> Iterator[Refusal]:
        held = cooldowns.blocking(visit.game, patient, self.name, visit.healer)
        return cooldowns.refusals(visit.game, patient, f"{visit.healer.name}'s {self.label}", held)

    def sup(self, visit: Visit) -> int:
        if visit.game.rules.has("sup"):
            return 1
        return 0

    def check(self, visit: Visit) -> Check:
        return visit.medicine_check(self.ailment(visit).target)

    def helps(self, visit: Visit, patient: Character, roll: Roll) -> int:
        return LEVELS[roll.result or "failure"]

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        case = self.case(visit, patient)
        if self.works(visit, patient, case):
            illness.hold(visit.game, patient, case, self.helps(visit, patient, roll))
        lock_until_the_save(visit.game, self.name, visit.healer, patient, case)


class TreatPoison(Nursing):
    name, label, rule, kinds = "treat_poison", "Treat Poison", "t5", POISONS
    trying, prognosis_place, urgent = "treating the poison", 3, True


class Sickbed(Nursing):
    """What every rule set's Treat Disease shares: it takes 8 hours or more."""

    name, label, kinds = "treat_disease", "Treat Disease", DISEASES
    trying, order_place, prognosis_place = "treating the disease", 4, 6
    asks = ("duration",)

    def validate(self, visit: Visit) -> None:
        if self.seconds(visit) < DISEASE_TAKES:
            raise invalid("Treat Disease takes 8 hours or more.", "duration")

    def seconds(self, visit: Visit) -> int:
        return visit.treatment.seconds or DISEASE_TAKES

    def passed_over(self, visit: Visit) -> Wait | None:
        reason = super().passed_over(visit)
        if reason:
            return reason
        for other in visit.game.cast.working.values():
            running = other.treatment
            if running and running.action == self.name and visit.patient.number in running.patients:
                return "in_hand"
        return None


class TreatDisease(Sickbed):
    """A success wins an extra save at once, in place of help on the next."""

    rule = "t4"
    success_does = "wins {patient} an extra save"
    botch_does = "hinders the next save"

    def suits_nursing(self, game: Game, members: list[Character]) -> bool:
        """It takes a healer's whole day and their SUP, so it is kept for diseases that Cure can't reach."""
        for member in members:
            for case in member.cases:
                ailment = game.ailment(case)
                if self.takes(ailment) and ailment.hits_to_cure(case) is None:
                    return True
        return False

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        game, case = visit.game, self.case(visit, patient)
        if not self.works(visit, patient, case):
            return
        ailment = game.ailment(case)
        help = self.helps(visit, patient, roll)
        if passed(roll):
            course_of(ailment).extra_save(game, patient, case, ailment, visit.healer, help)
        else:
            illness.hold(game, patient, case, help)
