"""What the Treat dialog says where the treatments alone would leave the GM guessing."""

from typing import NamedTuple

from rules.game import Game
from rules.state import Character
from rules.time import calendar


class SlowHealing(NamedTuple):
    next_point: str
    powers: str  # those of the library that would help, which no healer has


def slow_healing(game: Game, patient: Character) -> SlowHealing | None:
    """For someone whom only the weeks heal (H7)."""
    if patient.healing_due is None or not patient.in_play:
        return None
    helpful = (power for power in game.library.powers.values() if not power.retired and getattr(patient, power.treats))
    next_point = calendar.moment(game.settings, patient.healing_due, game.time)
    return SlowHealing(next_point, " or ".join(power.name for power in helpful))
