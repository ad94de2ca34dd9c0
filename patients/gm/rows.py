"""What the dashboard says of one character, or of one crowd."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urlencode

from django.db.models import Count, Min
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator

from patients import models
from patients.gm.fragments import html, url, values
from patients.journal import words
from rules.body import cooldowns, illness
from rules.body.modifiers import conditions_of
from rules.clock import turns
from rules.game import Game
from rules.library import PoolAilment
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


class Button(NamedTuple):
    text: str
    values: str
    title: str = ""
    quiet: bool = False


class Row(NamedTuple):
    number: int
    name: str
    about: str
    state: str
    health: int
    maximum: int
    wounds: int
    ailments: int
    chips: tuple[Chip, ...]
    buttons: tuple[Button, ...]
    dialog_url: str
    adjust_url: str
    do_url: str


class Crowd(NamedTuple):
    name: str
    link: str
    size: int
    counts: tuple[Chip, ...]
    next_due: int | None


def row(campaign_id: int, game: Game, character: Character) -> Row:
    return Row(
        character.number,
        character.name,
        about(game, character),
        "benched" if character.benched else character.status,
        character.health,
        character.full_health,
        character.wound_damage,
        character.ailment_damage,
        tuple(chips(campaign_id, game, character)),
        tuple(_buttons(game, character)),
        url("character", campaign_id, character.number),
        url("adjust", campaign_id, character.number),
        url("do", campaign_id),
    )


def render(row: Row) -> SafeString:
    """Chips count down with every tick of the clock, so they are rendered apart from the rest, which stays."""
    signs = "".join(html("table/pieces.html#chip", chip) for chip in row.chips)
    return mark_safe(html("table/pieces.html#row", row._replace(chips=())).replace("<!-- chips -->", signs))


def crowds(campaign_id: int) -> list[Crowd]:
    """Counted by the database, so that no member is loaded."""
    members = models.Character.objects.filter(campaign_id=campaign_id, crowd__gt="")
    tallies = members.values_list("crowd", "standing").annotate(count=Count("*"), due=Min("next_due"))
    counts: dict[str, dict[str, int]] = defaultdict(dict)
    due: dict[str, list[int]] = defaultdict(list)
    for name, standing, count, next_due in tallies:
        counts[name][standing] = count
        due[name] += [] if next_due is None else [next_due]
    tones = {"well": "good", "sick": "ailment", "recovered": "info", "dead": ""}
    return [
        Crowd(
            name,
            f"{url('group', campaign_id)}?{urlencode({'name': name})}",
            sum(counted.values()),
            tuple(Chip(f"{counted[word]:,} {word}", tone) for word, tone in tones.items() if word in counted),
            min(due[name], default=None),
        )
        for name, counted in sorted(counts.items())
    ]


def about(game: Game, character: Character) -> str:
    rules, facts = game.rules, ["NPC"] if character.npc else []
    if rules.sheet.knows_medicine(character):
        d20 = rules.checks.has_d20
        facts.append(
            f"Medicine {words.signed(rules.sheet.medicine_bonus(character)) if d20 else character.medicine_ranks}"
        )
    if rules.has("sup") and (character.sup or character.medicine_ranks):
        facts.append(f"{character.sup} SUP")
    if character.own_dice:
        facts.append("own dice")
    return " · ".join(facts)


def chips(campaign_id: int, game: Game, character: Character) -> Iterator[Chip]:
    if character.benched:
        yield Chip("Benched", icon="lock")
    if character.dead:
        yield Chip("Dead", "solid", "skull", character.died_of.cause if character.died_of else "")
        return
    if character.status != "alive":
        yield Chip(dying(game, character), "danger solid" if character.dying else "warn", "heart")
    yield from (Chip(words.bleed(bleed.type, bleed.damage), "danger", "drop") for bleed in character.bleeds)
    for case in character.cases:
        yield _case(campaign_id, game, character, case)
        yield from _left_to_the_gm(game, case)
    yield from _conditions(game, character)
    yield from _doings(game, character)
    yield from (_cooldown(game, character, held) for held in cooldowns.shown(game, character))


def dying(game: Game, character: Character) -> str:
    if character.status == "stable":
        return "Stable"
    return words.dying(character.dying, game.rules.dying.seconds_left(game, character))


def _case(campaign_id: int, game: Game, patient: Character, case: Case) -> Chip:
    ailment, known = game.ailment(case), case.revealed or bool(case.diagnosed_by)
    title = f"{'Known' if known else 'Undiagnosed'}: {listed(illness.symptoms(game, case)) or 'no symptoms'}"
    if case.onset:
        course = "onset"
    elif isinstance(ailment, PoolAilment):
        course = f"{case.intervals + 1}/{ailment.max_intervals}"
        title += f". In interval {case.intervals + 1} of at most {ailment.max_intervals}."
    else:
        course = f"stage {case.stage}" if case.stage else "in effect"
    if held := illness.held(case):
        course += f" · {words.help(held, game.rules.checks.has_advantage)}"
    link = url("case", campaign_id, patient.number, case.number)
    return Chip(f"{ailment.name} · {course}", "ailment", "flask" if known else "hidden", title, link)


def _left_to_the_gm(game: Game, case: Case) -> Iterator[Chip]:
    if text := game.ailment(case).reminder(case):
        yield Chip(Truncator(text).chars(LONGEST_REMINDER), "warn", "warning", f"Yours to apply: {text}")


def _conditions(game: Game, character: Character) -> Iterator[Chip]:
    yield from (Chip(words.condition(*held), "warn") for held in conditions_of(game, character).items())
    if character.exhaustion and game.rules.has("exhaustion"):
        yield Chip(f"Exhaustion {character.exhaustion}", "warn")
    if character.wound_penalties:
        yield Chip(words.count(character.wound_penalties, "wound penalty", "wound penalties"), "wound")
    if character.temp_health:
        yield Chip(f"{character.temp_health} temporary HP", "good")
    for effect in character.effects:
        if effect.kind != "condition":
            yield Chip(
                f"{words.effect(effect.kind, effect.condition, effect.value)} {_until(game, character, effect.until)}",
                "good",
            )
    for exposure in character.exposures:
        yield Chip(f"Exposed to {game.library.ailments[exposure.ailment].name}", "ailment", "warning")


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


def _buttons(game: Game, character: Character) -> Iterator[Button]:
    name = character.name
    for action in game.rules.actions.values():
        if hint := action.follow_up(game, character):
            yield Button(
                action.label.removeprefix("The ").capitalize(), values({"do": action.name, "healer": name}), hint
            )
    if character.penalty_offer:
        title = f"Roll {character.penalty_offer} dice against Physical for a wound penalty"
        yield Button("Roll penalty", values({"do": "roll_penalty", "patient": name}), title, quiet=True)
    if turns.has_turn(game, character):
        yield Button("Turn", values({"do": "turn", "character": name}), f"Make {name}'s rolls of this round now")


def _left(game: Game, character: Character, time: int) -> int:
    """The timers of the benched stand where they were."""
    return time - (game.time if character.benched_at is None else character.benched_at)


def _until(game: Game, character: Character, time: int) -> str:
    if character.benched:
        return f"for {spoken(_left(game, character, time))}"
    return f"until {calendar.moment(game.settings, time, game.time)}"
