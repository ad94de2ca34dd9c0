"""When the next thing happens that a GM would wait for."""

from collections.abc import Iterator

from rules.body import cooldowns
from rules.clock import schedule
from rules.game import Game
from rules.state import Character


def time_of(game: Game) -> int | None:
    """The first instant at which anything is due, or at which someone hurt can be treated again."""
    times = [game.cast.next_due(), schedule.next_due(game)]
    for character in game.cast.in_play():
        times += treatable_again(game, character)
    return min((time for time in times if time is not None), default=None)


def treatable_again(game: Game, character: Character) -> Iterator[int]:
    """When the cooldowns lift that keep every healer from their wounds. The clock plays nothing then."""
    if not character.wound_damage:
        return
    for cooldown in cooldowns.shown(game, character):
        if cooldowns.is_public(game, cooldown) and cooldown.until is not None and cooldown.until > game.time:
            yield cooldown.until
