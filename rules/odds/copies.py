"""Copies of a game to play on. They never hold the campaign's seed, so a forecast gives away none of its dice."""

import pickle
from collections.abc import Iterable
from dataclasses import replace

from rules.cast import Cast
from rules.dice.source import DiceSource
from rules.game import Game
from rules.state import Character
from rules.timers import hold_still, leave_the_turns


def copied(characters: Iterable[Character]) -> list[Character]:
    return pickle.loads(pickle.dumps(list(characters), pickle.HIGHEST_PROTOCOL))


def game_of(game: Game, characters: list[Character], dice: DiceSource) -> Game:
    """The same rules, library and time, with these characters alone, and no fight, journey or schedule."""
    dice.roll_the_rest = True
    for character in characters:
        leave_the_turns(character, game.time, game.settings.round_length)
    return Game(
        game.rules,
        dice,
        game.settings,
        Cast(characters),
        replace(game.library, scheduled={}),
        game.time,
        game.next_number,
        foresees_turns=game.foresees_turns,
    )


def trial(game: Game, characters: Iterable[Character], run: int) -> Game:
    """One of many runs. The same run has the same dice, so a page that is loaded again shows the same figures."""
    return game_of(game, copied(characters), DiceSource(f"a forecast's run {run}"))


def left_alone(game: Game, character: Character) -> Character:
    """A copy who is in play, treats nobody and is exposed to nothing (O2)."""
    (copy,) = copied([character])
    hold_still(copy, game.time)
    return replace(
        copy,
        benched_at=None,
        treatment=None,
        full_hour=None,
        bedtime=None,
        groups=[],
        exposures=[],
        orders=[],
        # These change nothing, and would only be copied again for each run.
        findings=[],
        past_cases=[],
        remedies=[],
        stocks={},
    )


def in_doubt(patient: Character) -> bool:
    """Whether anything that could hurt or kill them is still to come."""
    if not patient.in_play:
        return False
    if patient.status == "dying" or patient.bleeds or may_fester(patient):
        return True
    return any(case.due is not None or case.ends is not None for case in patient.cases)


def may_fester(patient: Character) -> bool:
    return any(injury.festers_at is not None for injury in patient.injuries)
