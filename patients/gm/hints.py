"""What the Treat dialog says where the treatments alone would leave the GM guessing."""

from collections.abc import Iterator
from typing import NamedTuple

from rules import calendar, cooldowns
from rules.actions.base import Visit
from rules.actions.diagnosis import Examine
from rules.game import Game
from rules.state import Character


class SlowHealing(NamedTuple):
    next_point: str
    powers: str  # those of the library that would help, which no healer has


def slow_healing(game: Game, patient: Character) -> SlowHealing | None:
    """For someone whom only the weeks heal (H7)."""
    if patient.healing_due is None or patient.dead or patient.benched:
        return None
    helpful = (power for power in game.library.powers.values() if not power.retired and getattr(patient, power.treats))
    next_point = calendar.moment(game.settings, patient.healing_due, game.time)
    return SlowHealing(next_point, " or ".join(power.name for power in helpful))


def out_of_reach(visit: Visit, examine: Examine) -> Iterator[str]:
    """Why this examination can find none of the patient's cases."""
    game, healer, patient = visit.game, visit.healer, visit.patient
    for case in patient.cases:
        ailment = game.ailment(case)
        if healer.number in case.diagnosed_by:
            yield f"{healer.name} has already found {ailment.name}"
        elif not examine.method.suits(game, case, visit.treatment.skill):
            yield f"{ailment.name} takes {ailment.diagnosed_by.replace('_', ' ').title()} to find"
        else:
            for lock in cooldowns.blocking(game, patient, "diagnose", healer, case)[-1:]:
                yield f"{healer.name} can look for {ailment.name} again {cooldowns.when(game, patient, lock)}"
