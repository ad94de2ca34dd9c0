"""Treat Poison and Treat Disease (T4, T5)."""

from collections.abc import Iterator

from rules.body import cooldowns, illness
from rules.care.action import TOOLS, Visit, Wait
from rules.care.on_cases import CaseAction, lock_until_the_save
from rules.cases import course_of
from rules.commands.healers import OnCases
from rules.dice.checks import RESULTS, Check
from rules.dice.source import Roll
from rules.game import Game
from rules.library import DISEASES, POISONS, Ailment, PoolAilment
from rules.refusal import Refusal, invalid
from rules.rolls import passed
from rules.state import Case, Character
from rules.time.durations import HOUR, Length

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
    on_a_phone = "blind"

    def takes(self, ailment: Ailment) -> bool:
        return ailment.kind in self.kinds

    def case_obstacles(self, visit: Visit, patient: Character, case: Case) -> Iterator[Refusal]:
        held = cooldowns.blocking(visit.game, patient, self.name, visit.healer)
        return cooldowns.refusals(visit.game, patient, f"{visit.healer.name}'s {self.label}", held)

    def sup(self, visit: Visit) -> int:
        return 1 if visit.game.rules.has("sup") else 0

    def check(self, visit: Visit) -> Check:
        return visit.medicine_check(self.ailment(visit).target)

    def helps(self, visit: Visit, patient: Character, roll: Roll) -> int:
        return LEVELS[roll.result or "failure"]

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        case = self.case(visit, patient)
        illness.hold(visit.game, patient, case, self.helps(visit, patient, roll))
        lock_until_the_save(visit.game, self.name, visit.healer, patient, case)


class TreatPoison(Nursing):
    name, label, rule, kinds = "treat_poison", "Treat Poison", "t5", POISONS
    trying, prognosis_place, urgent = "treating the poison", 3, True


class Sickbed(Nursing):
    name, label, kinds = "treat_disease", "Treat Disease", DISEASES
    trying, order_place, prognosis_place = "treating the disease", 4, 6
    asks = ("duration",)

    def validate(self, visit: Visit) -> None:
        if self.seconds(visit) < DISEASE_TAKES:
            raise invalid("Treat Disease takes 8 hours or more.", "duration")

    def seconds(self, visit: Visit) -> int:
        return visit.treatment.seconds or DISEASE_TAKES

    def passed_over(self, visit: Visit) -> Wait | None:
        running = (other.treatment for other in visit.game.cast.working.values() if other.treatment)
        in_hand = any(one.action == self.name and visit.patient.number in one.patients for one in running)
        return super().passed_over(visit) or ("in_hand" if in_hand else None)


class TreatDisease(Sickbed):
    rule = "t4"

    def suits_nursing(self, game: Game, members: list[Character]) -> bool:
        """It takes a healer's whole day and their SUP, so it is kept for diseases that Cure can't reach."""
        ailments = (game.ailment(case) for member in members for case in member.cases)
        return any(self.takes(one) and not isinstance(one, PoolAilment) for one in ailments)

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        game, case, ailment = visit.game, self.case(visit, patient), self.ailment(visit)
        help = self.helps(visit, patient, roll)
        if passed(roll):
            course_of(ailment).extra_save(game, patient, case, ailment, visit.healer, help)
        else:
            illness.hold(game, patient, case, help)
