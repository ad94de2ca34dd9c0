"""Moving the clock for a command: by a length of time, or through a night in camp (C2, C9, E4)."""

from collections.abc import Callable

from rules.body import rests
from rules.clock import fights
from rules.clock.running import run_until
from rules.events import Halt, TimePassed
from rules.game import Game
from rules.state import Character


def advance(game: Game, seconds: int, halts: tuple[Halt, ...] = ("dying",), stop_at: int | None = None) -> None:
    """In a fight, up to a round plays the turns that are left, and anything longer ends it."""
    if game.underway.fight and seconds <= game.settings.round_length:
        if stop_at is None:
            fights.finish_round(game)
        return
    end = game.time + seconds
    advance_until(game, lambda: end, halts, stop_at)


def advance_until(game: Game, end: Callable[[], int], halts: tuple[Halt, ...], stop_at: int | None) -> None:
    """Ends any fight, and runs the clock to a time that what happens on the way may put off."""
    began = game.time
    fights.end(game)
    run_until(game, end, halts, stop_at)
    game.tell(TimePassed(game.time - began, game.halt))


def break_of_camp(game: Game, sleepers: list[Character], dawn: int) -> int:
    """Dawn or the end of the last sleeper's rest, whichever is later."""
    latest = dawn
    for sleeper in sleepers:
        if sleeper.number in game.cast.at_hand:
            latest = max(latest, rests.rested_by(game, sleeper))
    return latest
