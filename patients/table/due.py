"""Due next: the first few things that the clock will bring."""

from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from patients.table import labels, waits
from patients.table.rows import Crowd
from patients.wording import words
from rules.clock import next_event
from rules.game import Game
from rules.state import Case, Character, Effect
from rules.time import calendar

MOST_DUE = 6

Timer = tuple[int | None, str]  # when, if at all, and what


class Due(NamedTuple):
    wait: str
    at: str
    text: str


def due_next(game: Game, crowds: list[Crowd]) -> tuple[Due, ...]:
    coming = []
    for character in game.cast.in_play():
        for time, text in _timers(game, character):
            if time is not None:
                coming.append((waits.played_at(game, character, time), f"{character.name}: {text}"))
    for crowd in crowds:
        if crowd.next_due is not None:
            coming.append((crowd.next_due, f"{crowd.name}: next rolls"))
    for item in game.library.scheduled.values():
        coming.append((item.next, item.gist))

    coming.sort(key=itemgetter(0))
    return tuple(
        Due(waits.until(game, time), calendar.moment(game.settings, time), text) for time, text in coming[:MOST_DUE]
    )


def _timers(game: Game, character: Character) -> Iterator[Timer]:
    """Of those at one instant, the first here is listed first."""
    treatment = character.treatment
    if treatment:
        yield treatment.ends, f"finishes {labels.under_way(game, treatment)}"
    if character.rest:
        yield character.rest.ends, "finishes resting"
    yield character.bedtime, "begins a long rest"
    for bleed in character.bleeds:
        yield bleed.due, words.bleed(bleed.type, bleed.damage).lower()
    for case in character.cases:
        yield _case_timer(game, case)
        yield case.fades_at, f"{game.ailment(case).name} eases"
    yield character.dying_due, game.rules.dying.next_step
    for exposure in character.exposures:
        yield exposure.due, f"exposed to {game.library.ailments[exposure.ailment].name}"
    for effect in character.effects:
        yield from _effect_timers(game, effect)
    for time in next_event.treatable_again(game, character):
        yield time, "treatable again"
    for name, stock in character.stocks.items():
        yield stock.due, f"1 of {name} comes back"
    yield character.wakes_at, "comes round"
    yield character.frightened_due, "less frightened"
    yield character.wounded_due, "no longer Wounded"

    # In a fight, what takes days is only noise.
    if game.underway.fight:
        return
    for injury in character.injuries:
        name = game.library.injuries[injury.injury].name
        yield injury.festers_at, f"{name} may fester"
        yield injury.mends_at, f"{name} mends"
    yield character.healing_due, "a week's healing"


def _case_timer(game: Game, case: Case) -> Timer:
    name = game.ailment(case).name
    if case.ends is not None and (case.due is None or case.ends <= case.due):
        return case.ends, f"{name} ends"
    if case.onset:
        return case.due, f"{name} shows"
    return case.due, labels.next_roll(game, case)


def _effect_timers(game: Game, effect: Effect) -> Iterator[Timer]:
    what = words.effect(effect.kind, effect.condition, effect.value, game.rules.conditions.have_values)
    what = what.removeprefix("The ")
    if effect.save_ending:
        yield effect.save_ending.due, f"save to end {what}"
    # One that a fight's turns count has no time on the clock. Its chip says what is left.
    if effect.counted_from is None and effect.turn_ending is None:
        yield effect.until, f"{what} ends"
