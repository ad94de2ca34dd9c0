"""Who has something due this round, and giving one character their turn, or a part of it (C7, C8, E2)."""

from rules import cases
from rules.body import bleeding, conditions, dying
from rules.cases import contagion
from rules.game import Game
from rules.state import Case, Character
from rules.timers import Phase, put_back, turn_timers


def has_turn(game: Game, character: Character) -> bool:
    """Whether they have a roll due within the next round."""
    due = _next_in_turn(game, character, "whole")
    return due is not None and due <= game.next_round


def take_turn(game: Game, character: Character, phase: Phase = "whole") -> None:
    """Runs one character a round ahead of the clock. Their timers move on, so the round passes without them."""
    now = game.time
    end = game.next_round
    if phase == "end":
        # What came during their own turn, and belongs to its start, waits for the next.
        length = game.settings.round_length
        put_back(character, "start", end, length, dying=game.rules.dying.by_turns, in_a_fight=True)

    game.turn_taken_at = now
    due = _next_in_turn(game, character, phase)
    while due is not None and due <= end:
        game.time = due
        _play_instant(game, character, starts=phase != "end", ends=phase != "start")
        due = _next_in_turn(game, character, phase)
    game.time = now
    game.turn_taken_at = None
    if phase != "start":
        character.turn_until = end


def in_danger(game: Game, character: Character) -> bool:
    """Whether the clock should ask before it moves by more than a round."""
    if not character.in_play:
        return False
    if character.status == "dying" or character.bleeds:
        return True
    if any(effect.save_ending for effect in character.effects):
        return True
    return any(runs_by_the_round(game, case) for case in character.cases)


def runs_by_the_round(game: Game, case: Case) -> bool:
    spacing = game.ailment(case).spacing_in(case)
    return not case.onset and spacing is not None and game.seconds(spacing) <= game.settings.round_length


def _play_instant(game: Game, character: Character, *, starts: bool, ends: bool) -> None:
    """What belongs to a turn's start, its end or both, in the order of C3."""
    if ends:
        bleeding.take_round(game, character)
        cases.run_due(game, character)
    if starts and game.rules.dying.by_turns:
        dying.take_round(game, character)
    if ends:
        contagion.spread(game, [character])
    game.ask_for_rolls()
    if starts:
        conditions.as_a_turn_starts(game, character)
    if ends:
        conditions.try_saves(game, character)
        conditions.as_a_turn_ends(game, character)


def _next_in_turn(game: Game, character: Character, phase: Phase) -> int | None:
    if not character.in_play:
        return None
    timers = turn_timers(character, phase, game.rules.dying.by_turns)
    return min((timer.time for timer in timers), default=None)
