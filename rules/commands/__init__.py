"""Everything that can be done to a campaign. Pages, the API and the tests all go through `play`."""

import pkgutil
from importlib import import_module

from rules.care import orders
from rules.clock.fights import seat_newcomers
from rules.clock.running import respect_turns
from rules.commands import clock, foes, typed_dice
from rules.commands.base import COMMANDS, Command, MovesTheClock, parse
from rules.game import Game

__all__ = ["COMMANDS", "Command", "parse", "play"]

# A command registers itself when its class is defined, so a new module of this folder needs no listing.
for _module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")


def play(game: Game, command: Command) -> None:
    """Changes the game, or raises a Refusal, after which the game is of no further use."""
    game.dice.roll_the_rest = command.roll_the_rest
    if isinstance(command, MovesTheClock):
        foes.mark_kept(game, command.keep, "keep")
    with typed_dice.handed_in(game, command.dice):
        command.run(game)
    game.ask_for_rolls()
    respect_turns(game)
    seat_newcomers(game)
    # A pause in an advance is no event: one long advance must equal many short ones (C2).
    if not isinstance(command, clock.Advance | clock.NextEvent):
        orders.look_again(game)
