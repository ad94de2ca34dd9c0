"""The small labels that say what is going on with a character."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.text import Truncator

from patients.page_parts.fragments import url, values
from patients.wording import words
from rules.body import cooldowns, illness, wards
from rules.body.modifiers import conditions_of
from rules.game import Game
from rules.library import PoolAilment, SimpleAilment
from rules.state import Case, Character, Cooldown
from rules.time import calendar
from rules.time.durations import spoken
from rules.values.fields import listed

LONGEST_REMINDER = 60


class Chip(NamedTuple):
    text: str
    tone: str = ""
    icon: str = ""
    title: str = ""
    link: str = ""
    marks: tuple[int, int] | None = None  # death saves: successes and failures
    end: str = ""  # the `hx-vals` that end it, at `do_url`
    do_url: str = ""


def chips(campaign_id: int, game: Game, character: Character) -> Iterator[Chip]:
    if character.benched:
        yield Chip("Benched", icon="lock")
    if character.dead:
        yield Chip("Dead", "solid", "skull", character.died_of.cause if character.died_of else "")
        return
    if character.status != "alive":
        tone = "danger solid" if character.dying else "warn"
        yield Chip(dying(game, character), tone, "heart", marks=marks(game, character))
    for bleed in character.bleeds:
        end = values({"do": "end_bleed", "type": bleed.type, "patient": character.name})
        yield Chip(words.bleed(bleed.type, bleed.damage), "danger", "drop", end=end, do_url=url("do", campaign_id))
    if illness.blocks_healing(game, character):
        yield Chip("Can't be healed", "danger", "lock")
    for case in character.cases:
        yield _case(campaign_id, game, character, case)
        yield from _left_to_the_gm(game, case)
    yield from _conditions(game, character)
    yield from _doings(game, character)
    yield from (_cooldown(game, character, held) for held in cooldowns.shown(game, character))


def dying(game: Game, character: Character) -> str:
    if character.status == "stable":
        return "Stable"
    if marks(game, character):
        return "Dying"
    return words.dying(character.dying, game.rules.dying.seconds_left(game, character))


def marks(game: Game, character: Character) -> tuple[int, int] | None:
    return game.rules.dying.marks(character) if character.status == "dying" else None


def condition(game: Game, name: str, value: int) -> str:
    return words.condition(name, value, game.rules.conditions.have_values)


def _case(campaign_id: int, game: Game, patient: Character, case: Case) -> Chip:
    ailment, known = game.ailment(case), case.revealed or bool(case.diagnosed_by)
    title = f"{'Known' if known else 'Undiagnosed'}: {listed(illness.symptoms(game, case)) or 'no symptoms'}"
    if case.onset:
        course = "onset"
    elif isinstance(ailment, PoolAilment):
        course = f"{case.intervals + 1}/{ailment.max_intervals}"
        title += f". In interval {case.intervals + 1} of at most {ailment.max_intervals}."
    elif isinstance(ailment, SimpleAilment):
        course = _simple_course(game, patient, case, ailment)
    else:
        course = f"stage {case.stage}"
    if held := illness.held(case):
        course += f" · {words.help(held, game.rules.checks.has_advantage)}"
    link = url("case", campaign_id, patient.number, case.number)
    return Chip(f"{ailment.name} · {course}", "ailment", "flask" if known else "hidden", title, link)


def _simple_course(game: Game, patient: Character, case: Case, ailment: SimpleAilment) -> str:
    needed = ailment.repeat.successes if ailment.repeat else None
    facts = [f"{case.successes}/{needed} saves" if needed > 1 else "save ends"] if needed else []
    facts += [] if case.ends is None else [f"{spoken(_left(game, patient, case.ends))} left"]
    return " · ".join(facts) or "until cured"


def _left_to_the_gm(game: Game, case: Case) -> Iterator[Chip]:
    for text in game.ailment(case).left_to_the_gm(case):
        yield Chip(Truncator(text).chars(LONGEST_REMINDER), "warn", "warning", f"Yours to apply: {text}")


def _conditions(game: Game, character: Character) -> Iterator[Chip]:
    for name, value in conditions_of(game, character).items():
        yield Chip(condition(game, name, value), "info" if name == "concentrating" else "warn")
    if character.exhaustion and game.rules.has("exhaustion"):
        yield Chip(f"Exhaustion {character.exhaustion}", "warn")
    if character.wound_penalties:
        yield Chip(words.count(character.wound_penalties, "wound penalty", "wound penalties"), "wound")
    yield from _boons(game, character)
    for exposure in character.exposures:
        yield Chip(f"Exposed to {game.library.ailments[exposure.ailment].name}", "ailment", "warning")


def _boons(game: Game, character: Character) -> Iterator[Chip]:
    ends = {effect.kind: _until(game, character, effect.until) for effect in character.effects}
    if character.temp_health:
        yield Chip(f"{character.temp_health} temporary HP {ends.get('temp_health', '')}".strip(), "good")
    for ward, until in wards.held_by(character):
        lasts = "" if until is None else f" {_until(game, character, until)}"
        yield Chip(words.ward(ward) + lasts, "good", title=ward.source)
    for effect in character.effects:
        if effect.kind not in ("condition", "ward", "temp_health"):
            what = words.effect(effect.kind, effect.condition, effect.value)
            yield Chip(f"{what} {_until(game, character, effect.until)}", "good")


def _doings(game: Game, character: Character) -> Iterator[Chip]:
    if treatment := character.treatment:
        label = game.rules.actions[treatment.action].title(game, treatment)
        patients = listed(one.name for number in treatment.patients if (one := game.cast.get(number)))
        yield Chip(f"{label} on {patients} {_until(game, character, treatment.ends)}", "info solid", "cross")
    if character.rest:
        yield Chip(f"Resting {_until(game, character, character.rest.ends)}", "info", "moon")
    if character.bedtime is not None:
        yield Chip(f"Will rest in {spoken(_left(game, character, character.bedtime))}", "info", "moon")
    for group in dict.fromkeys(order.group for order in character.orders):
        yield Chip(f"Nursing {group}", "info", "group")


def _cooldown(game: Game, patient: Character, held: Cooldown) -> Chip:
    label = game.means(held.power).name if held.power else words.action(held.action)
    healer = game.cast.get(held.healer) if not held.everyone and held.healer != patient.number else None
    by = f" ({healer.name if healer else patient.name if held.healer == patient.number else 'gone'})"
    opens = cooldowns.opens(game, patient, held)
    when = "after the next save" if opens is None else f"in {spoken(_left(game, patient, opens))}"
    title = "Stands still on the bench" if patient.benched else f"Opens {cooldowns.when(game, patient, held)}"
    if held.action not in cooldowns.LIMITS:
        label += f"{' (anyone)' if held.everyone else by} again"
    return Chip(f"{label} {when}", icon="clock", title=title)


def _left(game: Game, character: Character, time: int) -> int:
    return time - game.now_for(character)


def _until(game: Game, character: Character, time: int) -> str:
    if character.benched:
        return f"for {spoken(_left(game, character, time))}"
    return f"until {calendar.moment(game.settings, time, game.time)}"
