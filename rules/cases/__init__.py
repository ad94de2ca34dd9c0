"""The course of a case. Each form of ailment is one module with the functions of `Course`."""

from typing import Any, Protocol

from rules.body import illness
from rules.cases import pool, simple, staged
from rules.cases.saves import Against
from rules.events import Spared
from rules.game import Game
from rules.library import Ailment, StagedAilment
from rules.state import Case, Character


class Course(Protocol):
    """Each takes an ailment of its own form."""

    def infect(self, game: Game, patient: Character, number: int, ailment: Any, hidden: bool = False) -> None:
        """Gives it with no roll (X4)."""

    def run(self, game: Game, patient: Character, case: Case, ailment: Any) -> None:
        """Plays what is due."""

    def extra_save(
        self, game: Game, patient: Character, case: Case, ailment: Any, healer: Character, help: int
    ) -> None:
        """Treat Disease's, which can only help (T4)."""

    def refit(self, game: Game, case: Case, ailment: Any) -> None:
        """Makes a running case follow its changed entry."""


_COURSES: dict[str, Course] = {"pool": pool, "staged": staged, "simple": simple}


def course_of(ailment: Ailment) -> Course:
    return _COURSES[ailment.form]


def expose(
    game: Game, patient: Character, number: int, ailment: Against, hidden: bool = False, dc_shift: int = 0
) -> None:
    """To an ailment with a d20 save. A pool's exposure is in `contagion`, since one roll serves many."""
    if illness.is_immune(patient, ailment):
        game.tell(Spared(patient.tag, ailment.name, "immune"))
    elif isinstance(ailment, StagedAilment):
        staged.expose(game, patient, number, ailment, hidden, dc_shift)
    else:
        simple.expose(game, patient, number, ailment, hidden, dc_shift)
