"""What the actions aimed at one case share. A mistaken healer's are played by the false ailment (M2)."""

from collections.abc import Iterator
from typing import Any

from rules.body import cooldowns, supplies
from rules.care.orderable import OrderableAction, Wait
from rules.care.visit import Visit
from rules.cases import diagnosis
from rules.events import TreatedInVain
from rules.game import Game
from rules.library import Ailment
from rules.refusal import Refusal
from rules.state import Case, Character, Cooldown, Treatment
from rules.time.durations import DAY


class CaseAction(OrderableAction):
    needs_the_thing = True  # if the ailment names one without which no treatment works (A9)

    def takes(self, ailment: Ailment) -> bool:
        """Whether it is for this sort of ailment."""
        return True

    def case(self, visit: Visit, patient: Character | None = None) -> Case:
        case = diagnosis.case_meant(patient or visit.patient, visit.healer, visit.treatment.ailment)
        assert case, "a treatment is dropped when its case ends"
        return case

    def ailment(self, visit: Visit) -> Ailment:
        """The entry that it is offered, rolled and paid for by: the false one, if the healer is mistaken."""
        game, number = visit.game, visit.treatment.ailment
        assert number is not None
        named = game.library.ailments[number]
        for patient in visit.patients[:1]:
            case = diagnosis.case_meant(patient, visit.healer, number)
            if case:
                believed = diagnosis.believed_ailment(game, case, visit.healer)
                # What needs no diagnosis can still be aimed at the true ailment, as anyone could.
                if self.takes(believed):
                    return believed
        return named

    def works(self, visit: Visit, patient: Character, case: Case) -> bool:
        """A mistaken healer's treatment works only if it also fits the true ailment. If not, the GM is told."""
        if not case.mistake_of(visit.healer.number):
            return True
        true_ailment = visit.game.ailment(case)
        if self.takes(true_ailment) and (visit.treatment.override or self._has_the_thing(visit, true_ailment)):
            return True
        visit.game.tell(TreatedInVain(patient.tag, visit.game.case_tag(case), self.ailment(visit).name))
        return False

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
        # In a large ward, wording each refusal would take most of the time.
        for lock in cooldowns.blocking(visit.game, visit.patient, self.name, visit.healer, case):
            if lock.until is None or lock.lifted_by == "time":
                return "tried"
        return None

    def begin(self, visit: Visit) -> None:
        # A mistaken healer may have named the false ailment. From here on, the treatment holds the true one.
        visit.treatment.ailment = self.case(visit).ailment

    def lacks(self, visit: Visit) -> Iterator[Refusal]:
        yield from super().lacks(visit)
        ailment = self.ailment(visit)
        if not self._has_the_thing(visit, ailment):
            yield Refusal("equipment", f"No treatment works without {ailment.needs}.", overridable=True)

    def patient_obstacles(self, visit: Visit, patient: Character) -> Iterator[Refusal]:
        ailment = self.ailment(visit)
        case = diagnosis.case_meant(patient, visit.healer, visit.treatment.ailment)
        if not case or (patient is not visit.patient and case.ailment != self._first_patients_ailment(visit)):
            yield Refusal("not_applicable", f"{patient.name} doesn't have {ailment.name}.")
        elif not self.takes(ailment):
            yield Refusal("not_applicable", f"{self.label} does nothing for {ailment.name}.")
        else:
            yield from self.case_obstacles(visit, patient, case)

    def case_obstacles(self, visit: Visit, patient: Character, case: Case) -> Iterator[Refusal]:
        locks = cooldowns.blocking(visit.game, patient, self.name, visit.healer, case)
        return cooldowns.refusals(visit.game, patient, self.label, locks)

    def _first_patients_ailment(self, visit: Visit) -> int | None:
        """One treatment is for one true ailment, however many patients it has."""
        case = diagnosis.case_meant(visit.patient, visit.healer, visit.treatment.ailment)
        if case:
            return case.ailment
        return visit.treatment.ailment

    def _has_the_thing(self, visit: Visit, ailment: Ailment) -> bool:
        if not (self.needs_the_thing and ailment.needs):
            return True
        return supplies.carries(visit.healer, ailment.needs)


def lock_for_the_interval(
    game: Game, action: str, healer: Character, patient: Character, case: Case, *, everyone: bool = False
) -> Cooldown:
    """One try an interval, which for a case with saves is one try a save (S8)."""
    lock = Cooldown(action, healer.number, game.time, None, everyone, case.number, game.ailment(case).tries_renew_with)
    cooldowns.start(game, patient, lock)
    return lock


def lock_until_the_save(game: Game, action: str, healer: Character, patient: Character, case: Case) -> None:
    """Or for a day, if the case has no save due (T5)."""
    lock = Cooldown(action, healer.number, game.time, game.time + DAY, case=case.number, lifted_by="save")
    cooldowns.start(game, patient, lock)
    follow_the_false_timer(game, patient, case, lock)


def follow_the_false_timer(game: Game, patient: Character, case: Case, lock: Cooldown) -> None:
    """A mistaken healer's lock lifts when the false ailment's would, or it would give the true timer away."""
    if not case.mistake_of(lock.healer):
        return
    imagined = diagnosis.as_believed(game, patient, case, lock.healer)
    if lock.lifted_by == "interval":
        true_end, false_end = case.due, imagined.due
    else:
        true_end, false_end = cooldowns.next_save(game, case), cooldowns.next_save(game, imagined)
    if false_end != true_end:
        lock.until = false_end or lock.until
        lock.lifted_by = "time"
