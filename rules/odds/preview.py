"""Trying an ailment on someone before it is used in play."""

from copy import deepcopy
from dataclasses import dataclass, replace

from rules.body import illness
from rules.cases import course_of
from rules.game import Game
from rules.library import Ailment
from rules.odds.outlook import WHILE_TYPING, Prognosis
from rules.odds.prognosis import prognosis
from rules.state import Case, Character

_NUMBER = 0  # no real entry, case or character has it


@dataclass(frozen=True, slots=True)
class Preview:
    patient: Character
    catches: float  # from one exposure
    prognosis: Prognosis  # once infected

    @property
    def lowest(self) -> int:
        """Their health at its worst, in a middling future."""
        return min(moment.health(0.5) for moment in self.prognosis.course)


def try_on(game: Game, ailment: Ailment, character: Character) -> Preview:
    """They start in full health, with nothing else wrong."""
    game = replace(game, library=replace(game.library, ailments=game.library.ailments | {_NUMBER: ailment}))
    sheet = {name: getattr(character, name) for name in game.rules.sheet.shared if name != "temp_health"}
    patient = Character(character.number, own=deepcopy(character.own), wards=character.wards, **sheet)
    catches = chance_to_catch(game, ailment, patient)
    # An onset that is about to end begins a case of any form.
    patient.cases.append(Case(_NUMBER, _NUMBER, game.time, due=game.time + 1, onset=True, stage=1))
    return Preview(patient, catches, prognosis(game, patient, WHILE_TYPING))


def chance_to_catch(game: Game, ailment: Ailment, patient: Character) -> float:
    """From one exposure, in the ailment's usual way."""
    if illness.is_immune(patient, ailment):
        return 0.0
    return course_of(ailment).chance_to_catch(game, patient, ailment)
