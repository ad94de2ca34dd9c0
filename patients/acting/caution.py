"""Asking before the clock moves on while someone is in danger, and before a fight ends (C7, E4, E8)."""

from typing import NamedTuple

from patients.wording import words
from rules.clock import foes, next_event, turns
from rules.commands import Command
from rules.commands.base import MovesTheClock
from rules.commands.clock import Advance, NextEvent
from rules.commands.fights import EndFight
from rules.commands.healers import HealersCommand
from rules.game import Game
from rules.refusal import Refusal
from rules.values.fields import listed


class Leaver(NamedTuple):
    """A foe who would leave the table with the fight, unless the GM keeps them."""

    name: str
    is_dead: bool


class Unconfirmed(Refusal):
    """The command waits for the GM's word."""

    def __init__(self, game: Game, command: Command, in_danger: list[str]) -> None:
        said = []
        if game.underway.fight:
            said.append("This ends the fight.")
        if in_danger:
            verb = words.is_or_are(len(in_danger))
            said.append(f"{listed(in_danger)} {verb} in danger every round, and this moves the clock by more than one.")
        super().__init__("busy", " ".join(said))
        self.command = command
        self.is_asked_again = False
        self.moves_the_clock = isinstance(command, MovesTheClock)
        self.staying = listed(foe.name for foe in foes.staying(game))
        self.leaving = [Leaver(foe.name, foe.dead) for foe in foes.leaving(game)]


def ask_first(game: Game, command: Command) -> None:
    if isinstance(command, EndFight):
        if foes.leaving(game):
            raise Unconfirmed(game, command, [])
        return
    only_starts = not getattr(command, "wait", True)
    if not isinstance(command, MovesTheClock) or only_starts:
        return
    in_danger = [hero.name for hero in game.cast.party() if turns.in_danger(game, hero)]
    if (in_danger or game.underway.fight) and _takes_over_a_round(game, command):
        raise Unconfirmed(game, command, in_danger)


def ask_again(game: Game, command: Command) -> None:
    """The table changed before the GM answered. If there is still something to ask, it is asked as things are now."""
    try:
        ask_first(game, command)
    except Unconfirmed as question:
        question.is_asked_again = True
        raise


def _takes_over_a_round(game: Game, command: Command) -> bool:
    if isinstance(command, Advance):
        return game.seconds(command.by) > game.settings.round_length
    if isinstance(command, NextEvent):
        return (next_event.time_of(game) or 0) > game.next_round
    if isinstance(command, HealersCommand):
        visit = command.visit(game)
        return visit.action.seconds(visit) > game.settings.round_length
    return True
