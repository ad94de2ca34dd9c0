"""Asking before the clock moves on while someone is in danger, or so far that it ends a fight (C7, E4)."""

from rules.clock import turns
from rules.commands import Command
from rules.commands.base import MovesTheClock
from rules.commands.clock import Advance, NextEvent
from rules.commands.healers import HealersCommand
from rules.game import Game
from rules.refusal import Refusal
from rules.values.fields import listed


class Unconfirmed(Refusal):
    def __init__(self, names: list[str], command: Command, ends_a_fight: bool = False) -> None:
        said = ["This ends the fight."] if ends_a_fight else []
        if names:
            who = f"{listed(names)} {'is' if len(names) == 1 else 'are'}"
            said.append(f"{who} in danger every round, and this moves the clock by more than one.")
        super().__init__("busy", " ".join(said))
        self.command = command


def ask_first(game: Game, command: Command) -> None:
    if not isinstance(command, MovesTheClock) or not getattr(command, "wait", True):
        return
    names = [character.name for character in game.cast.party() if turns.in_danger(game, character)]
    is_a_fight = game.underway.fight is not None
    if (names or is_a_fight) and _is_long(game, command):
        raise Unconfirmed(names, command, is_a_fight)


def _is_long(game: Game, command: Command) -> bool:
    if isinstance(command, Advance):
        return game.seconds(command.by) > game.settings.round_length
    if isinstance(command, NextEvent):
        return (game.cast.next_due() or 0) > game.next_round
    if isinstance(command, HealersCommand):
        visit = command.visit(game)
        return visit.action.seconds(visit) > game.settings.round_length
    return True
