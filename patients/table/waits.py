"""How long until a timer is played. In a fight that is counted in rounds, and depends on whose turn is past."""

from rules.game import Game
from rules.state import Character
from rules.time.durations import spoken
from rules.timers import Phase, turn_timers

MOST_ROUNDS = 10


def played_at(game: Game, character: Character, time: int) -> int:
    """What is due in this round, but missed its part of their turn, waits for their next (E3)."""
    fight = game.underway.fight
    index = fight.index_of(character.number) if fight else None
    if not fight or index is None or index > fight.turn or time > game.next_round:
        return time
    past: Phase = "start" if index == fight.turn else "whole"
    is_late = any(due == time for *_, due in turn_timers(character, past, game.rules.dying.by_turns))
    return max(time + game.settings.round_length, game.next_round + 1) if is_late else time


def until(game: Game, time: int) -> str:
    if time <= game.next_round:
        return "this round" if game.underway.fight else "next round"
    rounds = (time - game.time - 1) // game.settings.round_length
    if game.underway.fight and rounds <= MOST_ROUNDS:
        return "next round" if rounds == 1 else f"in {rounds} rounds"
    return f"in {spoken(time - game.time)}"
