"""Ending the effects that a fight's turns count, whoever bears them (E9)."""

from collections.abc import Callable, Iterator

from rules.body.conditions import end_effect
from rules.game import Game
from rules.state import Character, Effect
from rules.timers import hold_still, leave_the_turns
from rules.underway import Fight, Place
from rules.values.names import name_key


def as_a_turn_starts(game: Game, fight: Fight, place: Place) -> None:
    for bearer, effect in _running(game, fight):
        ending = effect.turn_ending
        if _is(place, effect.counted_from) and _has_had_its_rounds(game, effect):
            end_effect(game, bearer, effect)
        elif ending and _is(place, ending.place):
            if ending.at == "start":
                end_effect(game, bearer, effect)
            else:
                ending.begun = True


def as_a_turn_ends(game: Game, fight: Fight, place: Place) -> None:
    for bearer, effect in _running(game, fight):
        ending = effect.turn_ending
        if ending and ending.begun and _is(place, ending.place):
            end_effect(game, bearer, effect)


def as_the_round_ends(game: Game, fight: Fight, still_acts: Callable[[str], bool]) -> None:
    """Ends what waited for a turn that never came, because its place has left the order or all in it are dead."""
    for bearer, effect in _running(game, fight):
        ending = effect.turn_ending
        if (ending and ending.round_of <= game.time and not still_acts(ending.place)) or (
            effect.counted_from and _has_had_its_rounds(game, effect) and not still_acts(effect.counted_from)
        ):
            end_effect(game, bearer, effect)
    # So that a long fight doesn't go on looking up everyone who ever bore one.
    fight.bearers = [bearer.number for bearer in _bearers(game, fight) if bearer.effects or bearer.last_breath]


def as_the_fight_ends(game: Game, fight: Fight) -> None:
    """From now on the clock ends them."""
    for bearer in _bearers(game, fight):
        hold_still(bearer, game.time)
        for effect in list(bearer.effects):
            if _has_had_its_rounds(game, effect):
                end_effect(game, bearer, effect)
        leave_the_turns(bearer, game.time, game.settings.round_length)


def follow_rename(game: Game, fight: Fight, place: Place, new_name: str) -> None:
    for bearer in _bearers(game, fight):
        for effect in bearer.effects:
            if _is(place, effect.counted_from):
                effect.counted_from = new_name
            if effect.turn_ending and _is(place, effect.turn_ending.place):
                effect.turn_ending.place = new_name


def _has_had_its_rounds(game: Game, effect: Effect) -> bool:
    """Whether this is the round in which its duration ends. The clock stands at the round's start."""
    return effect.counted_from is not None and effect.until is not None and effect.until <= game.time


def _is(place: Place, name: str | None) -> bool:
    return name is not None and name_key(name) == name_key(place.name)


def _bearers(game: Game, fight: Fight) -> Iterator[Character]:
    for number in fight.bearers:
        bearer = game.cast.get(number)
        if bearer:
            yield bearer


def _running(game: Game, fight: Fight) -> Iterator[tuple[Character, Effect]]:
    """The timers of the benched stand still, so theirs are left out."""
    for bearer in _bearers(game, fight):
        if not bearer.benched:
            for effect in list(bearer.effects):
                yield bearer, effect
