"""The small labels, or chips, that say what is going on with a character."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.text import Truncator, capfirst

from patients.page_parts.fragments import url, values
from patients.wording import words
from patients.wording.forms import presenter_of
from rules.body import cooldowns, effects, illness
from rules.body.modifiers import conditions_of
from rules.game import Game
from rules.state import BorneInjury, Case, Character, Cooldown, Effect, Treatment
from rules.time import calendar
from rules.time.durations import spoken
from rules.values.fields import listed

LONGEST_REMINDER = 60
_TONES_OF_SUFFERING = frozenset({"danger", "warn", "ailment", "wound"})
_PENALTY = "Each takes one die from their Medicine pool. They heal slowly, or by surgery."


class Chip(NamedTuple):
    text: str
    tone: str = ""
    icon: str = ""
    title: str = ""
    link: str = ""
    marks: tuple[int, int] | None = None  # death saves: successes and failures
    end: str = ""  # the `hx-vals` that end it, at `do_url`
    do_url: str = ""

    @property
    def is_suffered(self) -> bool:
        return not _TONES_OF_SUFFERING.isdisjoint(self.tone.split())


def chips(campaign_id: int, game: Game, character: Character) -> Iterator[Chip]:
    """The gravest first."""
    if character.benched:
        yield Chip("Benched", icon="lock", title="Their timers stand still")
    if character.dead:
        yield Chip("Dead", "solid", "skull", character.died_of.cause if character.died_of else "")
        return
    yield from _dangers(campaign_id, game, character)
    for case in character.cases:
        yield _case(campaign_id, game, character, case)
        for text in game.ailment(case).left_to_the_gm(case):
            yield Chip(Truncator(text).chars(LONGEST_REMINDER), "warn", "warning", f"Yours to apply: {text}")
    yield from _conditions(campaign_id, game, character)
    yield from _injuries(game, character)
    yield from _boons(campaign_id, game, character)
    for exposure in character.exposures:
        yield Chip(f"Exposed to {game.library.ailments[exposure.ailment].name}", "ailment", "warning")
    yield from _doings(game, character)
    for cooldown in cooldowns.shown(game, character):
        yield _cooldown(game, character, cooldown)


def dying(game: Game, character: Character) -> str:
    """Of someone who is down."""
    if character.status == "stable":
        return "Stable"
    if marks(game, character):
        return "Dying"
    return words.dying(character.dying, game.rules.dying.seconds_left(game, character))


def marks(game: Game, character: Character) -> tuple[int, int] | None:
    """Their death saves, in a game that has them."""
    if character.status != "dying":
        return None
    return game.rules.dying.marks(character)


def condition(game: Game, name: str, value: int) -> str:
    return words.condition(name, value, game.rules.conditions.have_values)


def next_roll(game: Game, case: Case) -> str:
    """Such as "Adder Venom save"."""
    ailment = game.ailment(case)
    return f"{ailment.name} {ailment.roll_name}"


def under_way(game: Game, treatment: Treatment) -> str:
    """As a noun: "Treat Wounds", but "surgery" for Operate."""
    action = game.rules.actions[treatment.action]
    return action.as_a_noun or action.title(game, treatment)


def _with_an_end(chip: Chip, campaign_id: int, character: Character, command: dict[str, Any]) -> Chip:
    """The chip with an × that sends this command."""
    return chip._replace(end=values(command | {"patient": character.name}), do_url=url("do", campaign_id))


def _dangers(campaign_id: int, game: Game, character: Character) -> Iterator[Chip]:
    if character.status == "stable":
        yield Chip("Stable", "warn", "heart", "Down at 0, but no longer Dying")
    elif character.status == "dying":
        yield Chip(dying(game, character), "danger solid", "heart", marks=marks(game, character))
    for bleed in character.bleeds:
        chip = Chip(words.bleed(bleed.type, bleed.damage), "danger", "drop", "This much damage each round")
        yield _with_an_end(chip, campaign_id, character, {"do": "end_bleed", "type": bleed.type})
    if illness.blocks_healing(game, character):
        yield Chip("Can't be healed", "danger", "lock")


def _case(campaign_id: int, game: Game, patient: Character, case: Case) -> Chip:
    ailment = game.ailment(case)
    symptoms = listed(illness.symptoms(game, case)) or "no symptoms"
    if case.revealed or case.diagnosed_by:
        icon, title = "flask", f"Known: {symptoms}"
    else:
        icon, title = "hidden", f"Undiagnosed: {symptoms}"

    presenter = presenter_of(ailment)
    course = "onset"
    if not case.onset:
        course = presenter.on_a_chip(game, patient, case)
        title += f". {capfirst(presenter.progress(case))}".rstrip(". ")
    mistakes = dict.fromkeys(game.library.ailments[mistake.ailment].name for mistake in case.mistakes)
    if mistakes:
        course += f" · taken for {listed(mistakes)}"
    held = illness.held(case)
    if held:
        course += f" · {words.help(held, game.rules.checks.has_advantage)}"

    if icon == "hidden":
        title += ". The eye is closed until someone diagnoses it."
    link = url("case", campaign_id, patient.number, case.number)
    return Chip(f"{ailment.name} · {course}", "ailment", icon, title, link)


def _conditions(campaign_id: int, game: Game, character: Character) -> Iterator[Chip]:
    """One for each giving, since each ends apart. What a case or an injury gives has no ×: it goes when they do."""
    given: dict[str, int] = {}
    for name, value in character.conditions.items():
        given[name] = value
        chip = _condition(game, character, name, value)
        yield _with_an_end(chip, campaign_id, character, {"do": "set_condition", "condition": name, "value": 0})
    for effect in character.effects:
        if effect.kind == "condition":
            given[effect.condition] = max(effect.value, given.get(effect.condition, 0))
            chip = _condition(game, character, effect.condition, effect.value)
            if effect.save_bonus and not effect.save_bonus.startswith("-"):
                chip = chip._replace(tone="good")
            yield _timed(chip, campaign_id, game, character, effect)
    for name, value in conditions_of(game, character).items():
        if value > given.get(name, 0):
            yield _condition(game, character, name, value)._replace(title="It lasts as long as what causes it")
    if character.exhaustion and game.rules.has("exhaustion"):
        yield Chip(f"Exhaustion {character.exhaustion}", "warn", title="Levels of weariness, which rest takes away")


def _condition(game: Game, character: Character, name: str, value: int) -> Chip:
    text = condition(game, name, value)
    if name != "concentrating":
        return Chip(text, "warn")
    if character.concentration and character.concentration.spell:
        text += f" on {character.concentration.spell}"
    return Chip(text, "info")


def _timed(chip: Chip, campaign_id: int, game: Game, character: Character, effect: Effect) -> Chip:
    """The chip with what is left of this effect, or what ends it, and an × that ends it now."""
    text = chip.text
    if effect.save_bonus:
        text += f" +{effect.save_bonus}".replace("+-", "−")
    ending = effects.what_ends(game, character, effect)
    if ending:
        text += f" · {ending}"
    command = {"do": "end_effect", "number": effect.number}
    return _with_an_end(chip._replace(text=text), campaign_id, character, command)


def _injuries(game: Game, character: Character) -> Iterator[Chip]:
    """A light injury is the name of a wound penalty, so only the nameless penalties are counted."""
    nameless = character.wound_penalties
    for borne in character.injuries:
        injury = game.library.injuries[borne.injury]
        if injury.grave:
            tone = "wound" if borne.dressed else "wound solid"
            yield Chip(f"{injury.name}, {_needs(game, character, borne)}", tone, "bandage", injury.description)
        else:
            nameless -= 1
            yield Chip(injury.name, "wound", title=f"{injury.description} A wound penalty. {_PENALTY}".strip())
    if nameless > 0:
        yield Chip(words.count(nameless, "wound penalty", "wound penalties"), "wound", title=_PENALTY)


def _needs(game: Game, character: Character, borne: BorneInjury) -> str:
    """What a grave injury is waiting for."""
    if not borne.dressed:
        return "not dressed"
    if borne.mends_at is not None:
        return f"mends in {_time_until(game, character, borne.mends_at)}"
    if game.library.injuries[borne.injury].difficulty:
        return "needs surgery"
    return "won't mend"


def _boons(campaign_id: int, game: Game, character: Character) -> Iterator[Chip]:
    if character.temp_health:
        chip = Chip(f"{character.temp_health} temporary HP", "good", title="These are lost first")
        for effect in character.effects:
            if effect.kind == "temp_health":
                chip = _timed(chip, campaign_id, game, character, effect)
                break
        yield chip
    for ward in character.wards:
        yield Chip(words.ward(ward), "good", title=ward.source)
    for effect in character.effects:
        if effect.ward:
            chip = Chip(words.ward(effect.ward), "good", title=effect.ward.source)
        elif effect.kind in ("condition", "temp_health"):
            continue
        else:
            chip = Chip(words.effect(effect.kind, effect.condition, effect.value), "good")
        yield _timed(chip, campaign_id, game, character, effect)


def _doings(game: Game, character: Character) -> Iterator[Chip]:
    treatment = character.treatment
    if treatment:
        text = capfirst(under_way(game, treatment))
        patients = [patient.name for patient in map(game.cast.get, treatment.patients) if patient]
        if patients and patients != [character.name]:
            text += f" on {listed(patients)}"
        yield Chip(f"{text} {_until(game, character, treatment.ends)}", "info solid", "cross")
    if character.rest:
        yield Chip(f"Resting {_until(game, character, character.rest.ends)}", "info", "moon")
    if character.bedtime is not None:
        yield Chip(f"Will rest in {_time_until(game, character, character.bedtime)}", "info", "moon")
    for group in dict.fromkeys(order.group for order in character.orders):
        yield Chip(f"Nursing {group}", "info", "group")


def _cooldown(game: Game, patient: Character, cooldown: Cooldown) -> Chip:
    """Such as "Treat Wounds (anyone) again in 50 minutes"."""
    text = words.action(cooldown.action)
    if cooldown.power:
        text = game.power_or_remedy(cooldown.power).name
    if cooldown.action not in cooldowns.LIMITS:
        text += f" ({_bound_by(game, cooldown)}) again"

    opens = cooldowns.opens(game, patient, cooldown)
    if opens is None:
        text += " after the next save"
    elif opens <= game.next_round and not patient.benched:
        text += " next round"
    else:
        text += f" in {_time_until(game, patient, opens)}"
    if patient.benched:
        return Chip(text, icon="clock", title="Stands still on the bench")
    return Chip(text, icon="clock", title=f"Opens {cooldowns.when(game, patient, cooldown)}")


def _bound_by(game: Game, cooldown: Cooldown) -> str:
    """The healer who must wait."""
    if cooldown.everyone:
        return "anyone"
    healer = game.cast.get(cooldown.healer)
    return healer.name if healer else "gone"


def _time_until(game: Game, character: Character, time: int) -> str:
    return spoken(time - game.now_for(character))


def _until(game: Game, character: Character, time: int) -> str:
    """A benched character's timers stand still, so they have no time of day."""
    if character.benched:
        return f"for {_time_until(game, character, time)}"
    return f"until {calendar.moment(game.settings, time, game.time)}"
