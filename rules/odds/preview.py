"""Trying an ailment on someone before it is used in play."""

from copy import deepcopy
from dataclasses import dataclass, replace

from rules import chances
from rules.body import illness
from rules.cases import pool, saves, simple
from rules.dice.checks import SUCCESSES
from rules.game import Game
from rules.library import Ailment, Library, PoolAilment, SimpleAilment
from rules.odds.outlook import WHILE_TYPING, Prognosis
from rules.odds.prognosis import prognosis
from rules.state import Case, Character
from rules.values.vectors import guard

_NUMBER = 0  # no real entry, case or character has it


@dataclass(frozen=True, slots=True)
class Preview:
    patient: Character
    catches: float  # from one exposure
    prognosis: Prognosis  # once infected (X4)

    @property
    def lowest(self) -> int:
        """Their health at its worst, in a middling future."""
        return min(moment.health(0.5) for moment in self.prognosis.course)


def try_on(game: Game, ailment: Ailment, character: Character) -> Preview:
    """They start in full health, with nothing else wrong."""
    game = replace(game, library=Library({_NUMBER: ailment}))
    sheet = {name: getattr(character, name) for name in game.rules.sheet.shared if name != "temp_health"}
    patient = Character(character.number, own=deepcopy(character.own), wards=character.wards, **sheet)
    catches = chance_to_catch(game, ailment, patient)
    patient.cases.append(Case(_NUMBER, _NUMBER, game.time, due=game.time + 1, onset=True, stage=1))
    return Preview(patient, catches, prognosis(game, patient, WHILE_TYPING))


def chance_to_catch(game: Game, ailment: Ailment, patient: Character) -> float:
    if illness.is_immune(patient, ailment) or (
        isinstance(ailment, SimpleAilment) and simple.is_spared(patient, ailment)
    ):
        return 0.0
    if isinstance(ailment, PoolAilment):
        resist = pool.resist_dice(game, patient, ailment, guard(patient.precautions, next(iter(ailment.vectors), "")))
        return 1 - chances.net_hits(ailment.transmission, resist, game.settings)[0]
    results = chances.results(saves.check(game, patient, ailment), game.rules.checks, game.settings)
    return sum(chance for result, chance in results.items() if result not in SUCCESSES)
