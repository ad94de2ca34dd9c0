"""What the Treat dialog says where the treatments alone would leave the GM guessing."""

from typing import NamedTuple

from patients.treat import options
from rules.game import Game
from rules.state import Character
from rules.time import calendar
from rules.values.fields import listed


class SlowHealing(NamedTuple):
    next_point: str
    powers: str  # those of the library that would help, which no healer has
    best_healer: Character


def slow_healing(game: Game, patient: Character) -> SlowHealing | None:
    """For someone whom only the weeks heal, since nobody has a power that would."""
    if patient.healing_due is None or not patient.in_play:
        return None
    helpful = []
    for power in game.library.powers.values():
        if not power.retired and getattr(patient, power.treats):
            helpful.append(power.name)
    next_point = calendar.moment(game.settings, patient.healing_due, game.time)
    best_healer = max(options.healers(game), key=game.rules.sheet.medicine_bonus, default=patient)
    return SlowHealing(next_point, " or ".join(helpful), best_healer)


def mistakes(game: Game, patient: Character) -> list[str]:
    """Each wrong diagnosis beside the truth, which only the GM sees."""
    said = []
    for case in patient.cases:
        believers: dict[int, list[str]] = {}
        for mistake in case.mistakes:
            believer = game.cast.get(mistake.who)
            if believer:
                believers.setdefault(mistake.ailment, []).append(believer.name)
        for number, names in believers.items():
            takes = "takes" if len(names) == 1 else "take"
            false_name = game.library.ailments[number].name
            said.append(f"{listed(names)} {takes} it for {false_name}. It is really {game.ailment(case).name}.")
    return said
