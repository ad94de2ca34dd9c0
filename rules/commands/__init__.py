"""Everything that can be done to a campaign. Pages, the API and the tests all go through `play`."""

from rules.care import orders
from rules.clock.fights import seat_newcomers
from rules.clock.running import respect_turns
from rules.commands import (
    bodies,
    cases,
    characters,
    clock,
    fights,
    groups,
    harm,
    healers,
    importing,
    journeys,
    library,
    planning,
    remedies,
    rests,
    schedule,
    settings,
    stocks,
    tallies,
)
from rules.commands.base import COMMANDS, Command, parse
from rules.game import Game

__all__ = ["COMMANDS", "Command", "parse", "play"]
# Importing one registers its commands.
_MODULES = (
    bodies,
    cases,
    characters,
    clock,
    fights,
    groups,
    harm,
    healers,
    importing,
    journeys,
    library,
    planning,
    remedies,
    rests,
    schedule,
    settings,
    stocks,
    tallies,
)


def play(game: Game, command: Command) -> None:
    """Changes the game, or raises a Refusal, after which the game is of no further use."""
    command.hand_in_dice(game)
    command.run(game)
    game.ask_for_rolls()
    respect_turns(game)
    seat_newcomers(game)
    if not isinstance(command, clock.Advance | clock.NextEvent):  # C2: a pause in an advance is no event
        orders.look_again(game)
