"""How long until a timer is played. In a fight that is counted in rounds, and depends on whose turn is past."""

from rules.game import Game
from rules.state import Character
from rules.time.durations import spoken
from rules.timers import Phase, turn_timers

MOST_ROUNDS = 10


def played_at(game: Game, character: Character, time: int) -> int:
    """What is due in this round, but missed its part of their turn, waits for their next (E3)."""
    fight = game.underway.fight
    if not fight or time > game.next_round:
        return time
    index = fight.index_of(character.number)
    if index is None or index > fight.turn:
        return time

    past: Phase = "start" if index == fight.turn else "whole"
    missed = [due for *_, due in turn_timers(character, past, game.rules.dying.by_turns)]
    if time not in missed:
        return time
    return max(time + game.settings.round_length, game.next_round + 1)


def until(game: Game, time: int) -> str:
    """Such as "next round" or "in 3 hours"."""
    if game.underway.fight:
        rounds = (time - game.time - 1) // game.settings.round_length
        if rounds <= 0:
            return "this round"
        if rounds == 1:
            return "next round"
        if rounds <= MOST_ROUNDS:
            return f"in {rounds} rounds"
    elif time <= game.next_round:
        return "next round"
    return f"in {spoken(time - game.time)}"
