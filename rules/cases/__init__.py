"""The course of a case. Each form of ailment is one module with the functions of `Course`."""

from typing import Any, Protocol

from rules.body import health, illness
from rules.cases import contagion, pool, simple, staged
from rules.cases.common import Correction
from rules.events import CaseResumed, Spared
from rules.game import Game
from rules.library import Ailment
from rules.state import Case, Character


class Course(Protocol):
    """Each function takes an ailment of its own form."""

    def infect(self, game: Game, patient: Character, number: int, ailment: Any, hidden: bool = False) -> None:
        """Gives it with no roll (X4). `number` is the ailment's in the library."""

    def chance_to_catch(self, game: Game, patient: Character, ailment: Any) -> float:
        """From one exposure."""

    def run(self, game: Game, patient: Character, case: Case, ailment: Any) -> None:
        """Plays what is due."""

    def extra_save(
        self, game: Game, patient: Character, case: Case, ailment: Any, healer: Character, help: int
    ) -> None:
        """Makes the save that Treat Disease wins, which can only help (T4)."""

    def lower(self, game: Game, patient: Character, case: Case, ailment: Any) -> None:
        """Takes the case down a stage, if it has one to go down to (R3)."""

    def refit(self, game: Game, case: Case, ailment: Any) -> None:
        """Makes a running case follow its changed entry."""

    def check_correction(self, ailment: Any, correction: Correction) -> None:
        """Refuses a count that this form doesn't have, or that is out of range."""

    def correct(self, game: Game, patient: Character, case: Case, ailment: Any, correction: Correction) -> None:
        """Sets the counts and the timer that the GM has changed by hand (C6)."""

    def imagine(self, game: Game, now: int, case: Case, ailment: Any, false_ailment: Any) -> None:
        """Gives a copy of a case the counts and timers that it would have if it were the false ailment (M2)."""


_COURSES: dict[str, Course] = {"pool": pool, "staged": staged, "simple": simple}
_EXPOSURES_BY_SAVE: dict[str, Any] = {"staged": staged.expose, "simple": simple.expose}


def course_of(ailment: Ailment) -> Course:
    return _COURSES[ailment.form]


def expose(
    game: Game, patient: Character, number: int, ailment: Ailment, hidden: bool = False, dc_shift: int = 0
) -> None:
    """Exposes one patient, once, in the ailment's usual way. `contagion` exposes many to one Transmission roll."""
    if not ailment.has_save:
        contagion.expose(game, [patient], number, None, hidden=hidden)
    elif illness.is_immune(patient, ailment):
        game.tell(Spared(patient.tag, ailment.name, "immune"))
    else:
        _EXPOSURES_BY_SAVE[ailment.form](game, patient, number, ailment, hidden, dc_shift)


def run_due(game: Game, patient: Character) -> None:
    """Plays each of the patient's cases that has something due now, oldest first."""
    for case in list(patient.cases):
        if game.time in (case.due, case.ends, case.fades_at) and not patient.dead:
            ailment = game.ailment(case)
            _COURSES[ailment.form].run(game, patient, case, ailment)


def resume_after_death(game: Game, patient: Character) -> None:
    """Gives someone who has just been brought back each case that they died with (G8).

    A case whose duration ran out meanwhile stays ended. The others' next rolls are one full spacing away.
    """
    if not patient.revivals:
        return
    died_at, _ = patient.revivals[-1]
    for past in list(patient.past_cases):
        case, past.at_death = past.at_death, None
        if not case or past.ended != died_at or not _can_resume(game, case):
            continue
        patient.past_cases.remove(past)
        patient.cases.append(case)
        case.notes = past.notes
        _restart_timers(game, case, dead_for=game.time - died_at)
        game.tell(CaseResumed(patient.tag, game.case_tag(case)))
    health.settle(game, patient)


def _can_resume(game: Game, case: Case) -> bool:
    if case.ends is not None and case.ends <= game.time:
        return False
    # The GM may have rewritten the entry while nobody had it.
    ailment = game.ailment(case)
    return ailment.has_save and not ailment.fault_in(case)


def _restart_timers(game: Game, case: Case, dead_for: int) -> None:
    simple.drop_faded(game, case)
    if case.onset and case.due is not None:
        case.due += dead_for
        return
    spacing = game.ailment(case).spacing_in(case)
    case.due = None
    if spacing:
        case.due = game.time + game.seconds(spacing)
