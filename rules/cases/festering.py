"""An injury that is left undressed, or is botched in surgery, exposes its bearer to an ailment (W4, W5)."""

from rules import cases
from rules.body import injuries
from rules.events import InjuryFestered
from rules.game import Game
from rules.library import number_of
from rules.state import BorneInjury, Character
from rules.time.durations import DAY


def fester_due(game: Game, patient: Character) -> None:
    """Plays each of their injuries that has now gone another full day undressed."""
    for borne in list(patient.injuries):
        if borne.festers_at == game.time:
            borne.festers_at += DAY
            fester(game, patient, borne)


def fester(game: Game, patient: Character, borne: BorneInjury) -> None:
    """Exposes them to the ailment with which it festers, if it has one."""
    injury = injuries.entry(game, borne)
    if patient.dead or not injury.festers:
        return
    number = number_of(game.library.ailments, injury.festers)
    if number is None:
        return
    game.tell(InjuryFestered(patient.tag, injury.name))
    cases.expose(game, patient, number, game.library.ailments[number])
