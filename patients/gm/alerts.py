"""The dashboard's urgent strip, and its list of what is due next."""

from collections.abc import Iterator
from typing import NamedTuple

from patients.gm import rows
from patients.gm.fragments import url, values
from patients.gm.options import healers
from patients.journal import words
from rules.body import cooldowns
from rules.care import advice
from rules.clock import turns
from rules.commands.healers import as_command
from rules.game import Game
from rules.library import PoolAilment
from rules.state import Case, Character
from rules.time import calendar
from rules.time.durations import spoken

MOST_URGENT = 6
MOST_DUE = 6


class Urgent(NamedTuple):
    number: int
    name: str
    text: str
    buttons: tuple[rows.Button, ...]
    do_url: str
    dialog_url: str


class Due(NamedTuple):
    wait: str
    at: str
    text: str


def urgent(campaign_id: int, game: Game) -> list[Urgent]:
    in_danger = [character for character in game.cast.party() if turns.in_danger(game, character)]
    return [_urgent(campaign_id, game, one) for one in sorted(in_danger, key=lambda one: -one.dying)[:MOST_URGENT]]


def due_next(game: Game, crowds: list[rows.Crowd]) -> tuple[Due, ...]:
    active = (one for one in game.cast.principals() if not (one.dead or one.benched))
    coming = [(time, f"{one.name}: {text}") for one in active for time, text in _timers(game, one) if time is not None]
    coming += [(crowd.next_due, f"{crowd.name}: next rolls") for crowd in crowds if crowd.next_due is not None]
    return tuple(
        Due(_wait(game, time), calendar.moment(game.settings, time), text)
        for time, text in sorted(coming, key=lambda timer: timer[0])[:MOST_DUE]
    )


def _urgent(campaign_id: int, game: Game, one: Character) -> Urgent:
    links = url("do", campaign_id), url("character", campaign_id, one.number)
    return Urgent(one.number, one.name, ", ".join(_dangers(game, one)), tuple(_help(game, one)), *links)


def _dangers(game: Game, character: Character) -> Iterator[str]:
    if character.status == "dying":
        yield rows.dying(game, character)
    yield from (words.bleed(bleed.type, bleed.damage) for bleed in character.bleeds)
    for case in character.cases:
        if turns.runs_by_the_round(game, case) and case.due is not None:
            yield f"{game.ailment(case).name} save {_wait(game, case.due)}"


def _help(game: Game, patient: Character) -> Iterator[rows.Button]:
    if not (able := healers(game)):
        return
    for treatment in advice.treatments_for(game, patient):
        if game.rules.actions[treatment.action].urgent:
            option = advice.best_healer(game, able, patient, treatment)
            if not option.refusal and option.odds:
                text = f"{option.visit.action.label}: {option.visit.healer.name}, {words.percent(option.odds.success)}"
                yield rows.Button(text, values(as_command(option.visit)))
            elif option.refusal:
                yield rows.Button(f"{option.visit.action.label}…", "", option.refusal.message, quiet=True)


def _timers(game: Game, character: Character) -> Iterator[tuple[int | None, str]]:
    if treatment := character.treatment:
        yield treatment.ends, f"finishes {game.rules.actions[treatment.action].label}"
    if character.rest:
        yield character.rest.ends, "finishes resting"
    yield character.bedtime, "begins a long rest"
    yield from ((bleed.due, words.bleed(bleed.type, bleed.damage).lower()) for bleed in character.bleeds)
    yield from (_case_timer(game, case) for case in character.cases)
    yield character.dying_due, game.rules.dying.next_step
    for exposure in character.exposures:
        yield exposure.due, f"exposed to {game.library.ailments[exposure.ailment].name}"
    for effect in character.effects:
        yield effect.until, f"{words.effect(effect.kind, effect.condition, effect.value)} ends"
    for held in cooldowns.shown(game, character):
        if cooldowns.is_public(game, held) and character.wound_damage:
            yield held.until, "treatable again"
    yield character.frightened_due, "less frightened"
    yield character.wounded_due, "no longer Wounded"
    yield character.healing_due, "a week's healing"


def _case_timer(game: Game, case: Case) -> tuple[int | None, str]:
    ailment = game.ailment(case)
    if case.ends is not None and (case.due is None or case.ends <= case.due):
        return case.ends, f"{ailment.name} ends"
    what = "shows" if case.onset else "roll" if isinstance(ailment, PoolAilment) else "save"
    return case.due, f"{ailment.name} {what}"


def _wait(game: Game, time: int) -> str:
    return "next round" if time <= game.next_round else f"in {spoken(time - game.time)}"
