"""Everything that can be done to a campaign. Pages, the API and the tests all go through `play`."""

from typing import Any

from rules.care import orders
from rules.clock.running import respect_turns
from rules.commands import (
    cases,
    characters,
    clock,
    groups,
    harm,
    healers,
    importing,
    library,
    planning,
    remedies,
    rests,
    settings,
    tallies,
)
from rules.commands.base import COMMANDS, Command
from rules.game import Game
from rules.refusal import invalid
from rules.values.validation import validate

__all__ = ["COMMANDS", "Command", "parse", "play"]
# Importing one registers its commands.
_MODULES = (
    cases,
    characters,
    clock,
    groups,
    harm,
    healers,
    importing,
    library,
    planning,
    remedies,
    rests,
    settings,
    tallies,
)


def parse(fields: Any) -> Command:
    if not isinstance(fields, dict) or not isinstance(name := fields.get("do"), str):
        raise invalid('A command is an object that says what to do, such as {"do": "advance", "by": "1 hour"}.')
    if name not in COMMANDS:
        raise invalid(f"There is no command called {name[:60]!r}.", "do")
    return validate(COMMANDS[name], fields)


def play(game: Game, command: Command) -> None:
    """Changes the game, or raises a Refusal, after which the game is of no further use."""
    command.hand_in_dice(game)
    command.run(game)
    game.ask_for_rolls()
    respect_turns(game)
    if not isinstance(command, clock.Advance | clock.NextEvent):  # C2: a pause in an advance is no event
        orders.look_again(game)
