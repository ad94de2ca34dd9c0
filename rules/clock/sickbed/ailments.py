"""Seeing to the patients' cases for as long as they last: diagnosis, cure, and help for each save (O5)."""

from typing import cast

from rules.care.on_cases import CaseAction
from rules.care.procedure import unfit
from rules.care.visit import Visit
from rules.clock.sickbed.shift import Shift, free, is_noticed
from rules.game import Game
from rules.state import Case, Character, Treatment
from rules.time.durations import DAY


class CaseCare:
    def __init__(self, shift: Shift) -> None:
        self.shift = shift
        self.game = shift.game
        # Both go by a case's number. Nothing new can be done for a case until its next roll.
        self._nursed: dict[int, int] = {}  # the roll that Treat Poison or Treat Disease was last given for
        self._seen: dict[int, tuple[tuple[int, int], set[int]]] = {}  # the roll and day, and who has done all they can

    def give_quick_care(self) -> None:
        """Diagnosing and curing, and for a case that is still running, Treat Poison and Treat Symptoms."""
        cases = self._cases()
        if not cases:
            return
        game = self.game
        able = {healer.number for healer in free(self.shift.plan.healers) if not any(unfit(game, healer))}
        for patient, case in cases:
            # A lock that waits for no roll lifts after a day.
            moment = _next_roll(game, case), game.time // DAY
            if case.number not in self._seen or self._seen[case.number][0] != moment:
                self._seen[case.number] = moment, set()
            done = self._seen[case.number][1]
            fresh = able - done
            if not fresh:
                continue
            self._diagnose_and_cure(patient, case, fresh)
            self._nurse(patient, case, "treat_poison", fresh)
            for healer in self._healers("treat_symptoms", case, fresh):
                if self._attempt("treat_symptoms", healer, patient, case):
                    break
            # Whoever has begun something slow comes back to it.
            able = {number for number in able if not game.cast.at_hand[number].treatment}
            done |= fresh & able

    def give_long_care(self, on_call: set[int]) -> None:
        """Treat Disease takes a healer's day, so it is not for those who are still needed for wounds."""
        idle = {healer.number for healer in self.shift.plan.healers} - on_call
        for patient, case in self._cases():
            if self._nursed.get(case.number) != _next_roll(self.game, case):
                self._nurse(patient, case, "treat_disease", idle)

    def _cases(self) -> list[tuple[Character, Case]]:
        """Those that the healers know of, the sickest patient's first."""
        sick = [patient for patient in self.shift.plan.living if patient.cases]
        sick.sort(key=lambda patient: patient.health / patient.full_health)
        found = []
        for patient in sick:
            found += [(patient, case) for case in patient.cases if is_noticed(case)]
        return found

    def _diagnose_and_cure(self, patient: Character, case: Case, among: set[int]) -> None:
        ailment = self.game.ailment(case)
        if ailment.needs_diagnosis and ailment.can_be_cured:
            for healer in self._healers("cure", case, among):
                self._attempt("diagnose", healer, patient, case)
                self._attempt("cure", healer, patient, case)
        # With no cure to work on, one healer's diagnosis is enough. The untrained try only if nobody is trained.
        sheet = self.game.rules.sheet
        is_anyone_trained = any(sheet.knows_medicine(healer) for healer in self.shift.plan.healers if healer.in_play)
        for healer in self._healers("diagnose", case, among):
            if case.diagnosed_by or case.revealed:
                return
            if sheet.knows_medicine(healer) or not is_anyone_trained:
                self._attempt("diagnose", healer, patient, case)

    def _nurse(self, patient: Character, case: Case, action: str, among: set[int]) -> None:
        """Once before each save. Where it takes no time, the next healer tries if no help came of it."""
        save = _next_roll(self.game, case)
        for healer in self._healers(action, case, among):
            if self._nursed.get(case.number) == save and (case.help or action == "treat_disease"):
                return
            if self._attempt(action, healer, patient, case):
                self._nursed[case.number] = save

    def _healers(self, name: str, case: Case, among: set[int]) -> list[Character]:
        """The free healers who have what this action takes, the best first. None if it isn't for this ailment."""
        action = cast(CaseAction | None, self.game.rules.actions.get(name))
        if action is None or not action.takes(self.game.ailment(case)):
            return []
        healers = free(self.shift.equipped_for(action))
        return [healer for healer in healers if healer.number in among]

    def _attempt(self, name: str, healer: Character, patient: Character, case: Case) -> bool:
        action = cast(CaseAction | None, self.game.rules.actions.get(name))
        if action is None or healer.treatment or patient.case_of(case.ailment) is not case:
            return False
        visit = Visit(self.game, healer, [patient], Treatment(name, ailment=case.ailment))
        if not action.takes(action.ailment(visit)) or action.passed_over(visit):
            return False
        return self.shift.attempt(visit)


def _next_roll(game: Game, case: Case) -> int:
    """What tells one of a case's rolls from the next. For a case with none to come, each day counts as one."""
    return case.due or game.time // DAY
