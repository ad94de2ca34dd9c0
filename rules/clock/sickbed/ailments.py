"""Seeing to the patients' cases for as long as they last: diagnosis, cure, and help for each save (O5)."""

from typing import cast

from rules.care.on_cases import CaseAction
from rules.care.visit import Visit
from rules.clock.sickbed.shift import Shift, free, is_noticed
from rules.state import Case, Character, Treatment
from rules.time.durations import DAY


class CaseCare:
    def __init__(self, shift: Shift) -> None:
        self.shift = shift
        self.game = shift.game
        self._nursed: dict[int, int] = {}  # by a case's number, the save that it was last treated for

    def give_quick_care(self) -> None:
        """Diagnosing and curing, and for a case that is still running, Treat Poison and Treat Symptoms."""
        for patient, case in self._cases():
            self._diagnose_and_cure(patient, case)
            self._nurse(patient, case, "treat_poison")
            for healer in self._healers("treat_symptoms"):
                if self._attempt("treat_symptoms", healer, patient, case):
                    break

    def give_long_care(self) -> None:
        """Treat Disease takes a healer's day, so it is for those who have nothing else to do."""
        for patient, case in self._cases():
            self._nurse(patient, case, "treat_disease")

    def _cases(self) -> list[tuple[Character, Case]]:
        """Those that the healers know of, the sickest patient's first."""
        sick = [patient for patient in self.shift.plan.living if patient.cases]
        sick.sort(key=lambda patient: patient.health / patient.full_health)
        found = []
        for patient in sick:
            found += [(patient, case) for case in patient.cases if is_noticed(case)]
        return found

    def _diagnose_and_cure(self, patient: Character, case: Case) -> None:
        ailment = self.game.ailment(case)
        curers = []
        if ailment.needs_diagnosis and ailment.can_be_cured:
            curers = self._healers("cure")
        for healer in curers:
            self._attempt("diagnose", healer, patient, case)
            self._attempt("cure", healer, patient, case)
        # With no cure to work on, one healer's diagnosis is enough.
        for healer in self._diagnosticians():
            if case.diagnosed_by or case.revealed:
                return
            self._attempt("diagnose", healer, patient, case)

    def _diagnosticians(self) -> list[Character]:
        """Those who know Medicine or, if nobody does, everyone."""
        action = self.game.rules.actions.get("diagnose")
        if action is None:
            return []
        everyone = self.shift.equipped_for(action)
        trained = [healer for healer in everyone if self.game.rules.sheet.knows_medicine(healer)]
        return list(free(trained or everyone))

    def _nurse(self, patient: Character, case: Case, action: str) -> None:
        """Once before each save. Where it takes no time, the next healer tries if no help came of it."""
        # A case with no save to come counts each day as one.
        save = case.due or self.game.time // DAY
        for healer in self._healers(action):
            is_nursed = self._nursed.get(case.number) == save
            if is_nursed and (case.help or action == "treat_disease"):
                return
            if self._attempt(action, healer, patient, case):
                self._nursed[case.number] = save

    def _healers(self, name: str) -> list[Character]:
        action = self.game.rules.actions.get(name)
        if action is None:
            return []
        return list(free(self.shift.equipped_for(action)))

    def _attempt(self, name: str, healer: Character, patient: Character, case: Case) -> bool:
        action = cast(CaseAction | None, self.game.rules.actions.get(name))
        if action is None or healer.treatment or patient.case_of(case.ailment) is not case:
            return False
        visit = Visit(self.game, healer, [patient], Treatment(name, ailment=case.ailment))
        if not action.takes(action.ailment(visit)) or action.passed_over(visit):
            return False
        return self.shift.attempt(visit)
