"""Who has something due this round, and giving one character their turn, or a part of it (C7, C8, E2)."""

from rules.body import bleeding, conditions, dying
from rules.cases import contagion
from rules.clock.running import run_cases
from rules.game import Game
from rules.state import Case, Character
from rules.timers import Phase, put_back, turn_timers


def has_turn(game: Game, character: Character) -> bool:
    due = _next_in_turn(game, character, "whole")
    return due is not None and due <= game.next_round


def take_turn(game: Game, character: Character, phase: Phase = "whole") -> None:
    """Runs one character a round ahead of the clock. Their timers move on, so the round passes without them."""
    now, end, by_turns = game.time, game.next_round, game.rules.dying.by_turns
    if phase == "end":
        put_back(character, "start", end, game.settings.round_length, by_turns)
    game.turn_taken_at = now
    while (due := _next_in_turn(game, character, phase)) is not None and due <= end:
        game.time = due
        if phase != "start":
            bleeding.take_round(game, character)
            run_cases(game, character)
        if phase != "end" and by_turns:
            dying.take_round(game, character)
        if phase != "start":
            contagion.spread(game, [character])
        game.ask_for_rolls()
        if phase != "end":
            conditions.as_a_turn_starts(game, character)
        if phase != "start":
            conditions.as_a_turn_ends(game, character)
    game.time, game.turn_taken_at = now, None
    if phase != "start":
        character.turn_until = end


def in_danger(game: Game, character: Character) -> bool:
    """Whether the clock should ask before it moves by more than a round."""
    if not character.in_play:
        return False
    by_the_round = any(runs_by_the_round(game, case) for case in character.cases)
    return character.status == "dying" or bool(character.bleeds) or by_the_round


def runs_by_the_round(game: Game, case: Case) -> bool:
    length = game.ailment(case).spacing_in(case)
    return not case.onset and length is not None and game.seconds(length) <= game.settings.round_length


def _next_in_turn(game: Game, character: Character, phase: Phase) -> int | None:
    if not character.in_play:
        return None
    return min((time for *_, time in turn_timers(character, phase, game.rules.dying.by_turns)), default=None)
