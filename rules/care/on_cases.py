"""What the actions aimed at one case share."""

from collections.abc import Iterator
from typing import Any

from rules.body import cooldowns, supplies
from rules.care.action import Action, Visit, Wait
from rules.game import Game
from rules.library import Ailment, PoolAilment
from rules.refusal import Refusal
from rules.state import Case, Character, Cooldown, Treatment
from rules.time.durations import DAY


class CaseAction(Action):
    needs_the_thing = True  # A9

    def naming(self, game: Game, treatment: Treatment) -> dict[str, Any]:
        return super().naming(game, treatment) | {"ailment": self.subject(game, treatment)}

    def candidates(self, game: Game, patient: Character) -> list[Treatment]:
        return [Treatment(self.name, ailment=case.ailment) for case in patient.cases]

    def concerns(self, patient: Character) -> bool:
        return bool(patient.cases)

    def passed_over(self, visit: Visit) -> Wait | None:
        case = self.case(visit)
        if case.onset and not case.known_to(visit.healer.number):
            return "no_sign"
        if self.is_needless(visit):
            return "all_diagnosed"
        if self.first(visit):
            return "undiagnosed"
        if any(
            lock.until is None for lock in cooldowns.blocking(visit.game, visit.patient, self.name, visit.healer, case)
        ):
            return "tried"  # in a large ward, wording each refusal would take most of the time
        return None

    def takes(self, ailment: Ailment) -> bool:
        return True

    def ailment(self, visit: Visit) -> Ailment:
        assert visit.treatment.ailment is not None
        return visit.game.library.ailments[visit.treatment.ailment]

    def case(self, visit: Visit, patient: Character | None = None) -> Case:
        case = (patient or visit.patient).case_of(visit.treatment.ailment)
        assert case, "a treatment is dropped when its case ends"
        return case

    def lacks(self, visit: Visit) -> Iterator[Refusal]:
        yield from super().lacks(visit)
        thing = self.ailment(visit).needs
        if self.needs_the_thing and thing and not supplies.carries(visit.healer, thing):
            yield Refusal("equipment", f"No treatment works without {thing}.", overridable=True)

    def patient_obstacles(self, visit: Visit, patient: Character) -> Iterator[Refusal]:
        ailment = self.ailment(visit)
        if not (case := patient.case_of(visit.treatment.ailment)):
            yield Refusal("not_applicable", f"{patient.name} doesn't have {ailment.name}.")
        elif not self.takes(ailment):
            yield Refusal("not_applicable", f"{self.label} does nothing for {ailment.name}.")
        else:
            yield from self.case_obstacles(visit, patient, case)

    def case_obstacles(self, visit: Visit, patient: Character, case: Case) -> Iterator[Refusal]:
        held = cooldowns.blocking(visit.game, patient, self.name, visit.healer, case)
        return cooldowns.refusals(visit.game, patient, self.label, held)


def lock_for_the_interval(
    game: Game, action: str, healer: Character, patient: Character, case: Case, *, everyone: bool = False
) -> None:
    """One try an interval, which for a staged case is one try a save (S8)."""
    lock = Cooldown(action, healer.number, game.time, None, everyone, case.number)
    lock.lifted_by = "interval" if isinstance(game.ailment(case), PoolAilment) else "save"
    cooldowns.start(game, patient, lock)


def lock_until_the_save(game: Game, action: str, healer: Character, patient: Character, case: Case) -> None:
    lock = Cooldown(action, healer.number, game.time, game.time + DAY, case=case.number, lifted_by="save")
    cooldowns.start(game, patient, lock)
