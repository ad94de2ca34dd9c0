"""The dashboard's urgent strip, and its list of what is due next."""

from collections.abc import Iterator
from typing import NamedTuple

from patients.page_parts.fragments import url, values
from patients.table import labels, rows, waits
from patients.treat import options
from patients.treat.offer import Offer
from patients.wording import words
from rules.body import cooldowns
from rules.body.modifiers import conditions_of
from rules.clock import turns
from rules.commands.healers import as_command
from rules.game import Game
from rules.library import PoolAilment
from rules.state import Case, Character
from rules.time import calendar

MOST_URGENT = 6
MOST_DUE = 6
MOST_RESCUES = 2  # so that each hero keeps to one line


class Urgent(NamedTuple):
    number: int
    name: str
    text: str
    marks: tuple[int, int] | None
    buttons: tuple[rows.Button, ...]
    more: int
    endings: tuple[rows.Button, ...]
    do_url: str
    dialog_url: str


class Due(NamedTuple):
    wait: str
    at: str
    text: str


def urgent(campaign_id: int, game: Game) -> list[Urgent]:
    in_need = sorted(
        (one for one in game.cast.party() if _is_in_need(game, one)),
        key=lambda one: (not one.dead, -one.dying, not turns.in_danger(game, one)),
    )
    return [needs(campaign_id, game, one) for one in in_need[:MOST_URGENT]]


def due_next(game: Game, crowds: list[rows.Crowd]) -> tuple[Due, ...]:
    active = game.cast.in_play()
    coming = [
        (waits.played_at(game, one, time), f"{one.name}: {text}")
        for one in active
        for time, text in _timers(game, one)
        if time is not None
    ]
    coming += [(crowd.next_due, f"{crowd.name}: next rolls") for crowd in crowds if crowd.next_due is not None]
    coming += [(one.next, one.gist) for one in game.library.scheduled.values()]
    return tuple(
        Due(waits.until(game, time), calendar.moment(game.settings, time), text)
        for time, text in sorted(coming, key=lambda timer: timer[0])[:MOST_DUE]
    )


def needs(campaign_id: int, game: Game, one: Character) -> Urgent:
    offers = options.urgent(game, one)
    usable = [offer for offer in offers if not offer.option.refusal]
    shown = _the_best(usable)
    buttons = [_button(offer) for offer in shown] + list(_locked(offers, shown))
    endings = tuple(
        rows.Button(
            "bleeding" if bleed.type == "bleed" else bleed.type,
            values({"do": "end_bleed", "type": bleed.type, "patient": one.name}),
        )
        for bleed in one.bleeds
    )
    links = url("do", campaign_id), url("character", campaign_id, one.number)
    text, marks = ", ".join(_dangers(game, one)), labels.marks(game, one)
    return Urgent(one.number, one.name, text, marks, tuple(buttons), len(usable) - len(shown), endings, *links)


def _is_in_need(game: Game, one: Character) -> bool:
    if one.benched:
        return False
    return turns.in_danger(game, one) or any(
        action.is_pressing(game, one) and not action.is_off(game) for action in game.rules.actions.values()
    )


def _dangers(game: Game, character: Character) -> Iterator[str]:
    if character.status != "alive":
        yield "Dead" if character.dead else labels.dying(game, character)
    yield from (words.bleed(bleed.type, bleed.damage) for bleed in character.bleeds)
    for case in character.cases:
        if turns.runs_by_the_round(game, case) and case.due is not None:
            ailment, wait = game.ailment(case), waits.until(game, waits.played_at(game, character, case.due))
            yield f"{ailment.name} {'roll' if isinstance(ailment, PoolAilment) else 'save'} {wait}"
    if sickened := conditions_of(game, character).get("sickened"):
        yield labels.condition(game, "sickened", sickened)


def _rescues(offer: Offer) -> bool:
    return bool(offer.option.odds and offer.option.odds.rescue and not offer.visit.action.is_own)


def _the_best(usable: list[Offer]) -> list[Offer]:
    """The likeliest rescue, and the likeliest that costs nothing or else the next. All other help is shown."""
    rescues, others = [one for one in usable if _rescues(one)], [one for one in usable if not _rescues(one)]
    free = [one for one in rescues if not one.left]
    wanted = list(dict.fromkeys(one.id for one in [*rescues[:1], *free[:1], *rescues]))
    kept = wanted[:MOST_RESCUES]
    return [one for one in rescues if one.id in kept] + others


def _button(offer: Offer) -> rows.Button:
    facts = [] if offer.visit.action.is_own else [offer.visit.healer.name]
    facts.append(f"from {offer.pack}" if offer.pack else "")
    facts.append(offer.yields if offer.is_sure and (offer.yields or offer.visit.action.is_own) else offer.chance)
    text = ": ".join(filter(None, [offer.named, ", ".join(filter(None, facts))]))
    return rows.Button(text, values(as_command(offer.visit)), offer.in_a_line)


def _locked(offers: list[Offer], shown: list[Offer]) -> Iterator[rows.Button]:
    """Why the usual help can't be given, unless something else does its work."""
    for offer in offers:
        action, refusal = offer.visit.action, offer.option.refusal
        is_replaced = action.stabilizes(offer.visit) and any(map(_rescues, shown))
        if refusal and action.urgent and not (action.is_own or is_replaced):
            yield rows.Button(f"{offer.label}…", "", refusal.message, quiet=True)


def _timers(game: Game, character: Character) -> Iterator[tuple[int | None, str]]:
    if treatment := character.treatment:
        yield treatment.ends, f"finishes {game.rules.actions[treatment.action].title(game, treatment)}"
    if character.rest:
        yield character.rest.ends, "finishes resting"
    yield character.bedtime, "begins a long rest"
    yield from ((bleed.due, words.bleed(bleed.type, bleed.damage).lower()) for bleed in character.bleeds)
    yield from (_case_timer(game, case) for case in character.cases)
    yield character.dying_due, game.rules.dying.next_step
    for exposure in character.exposures:
        yield exposure.due, f"exposed to {game.library.ailments[exposure.ailment].name}"
    for effect in character.effects:
        what = words.effect(effect.kind, effect.condition, effect.value)
        if effect.kind == "condition":
            what = labels.condition(game, effect.condition, effect.value)
        yield effect.until, f"{what.removeprefix('The ')} ends"
    for held in cooldowns.shown(game, character):
        if cooldowns.is_public(game, held) and character.wound_damage:
            yield held.until, "treatable again"
    yield from ((stock.due, f"1 of {name} comes back") for name, stock in character.stocks.items())
    yield character.wakes_at, "comes round"
    yield character.frightened_due, "less frightened"
    yield character.wounded_due, "no longer Wounded"
    yield character.healing_due, "a week's healing"


def _case_timer(game: Game, case: Case) -> tuple[int | None, str]:
    ailment = game.ailment(case)
    if case.ends is not None and (case.due is None or case.ends <= case.due):
        return case.ends, f"{ailment.name} ends"
    what = "shows" if case.onset else "roll" if isinstance(ailment, PoolAilment) else "save"
    return case.due, f"{ailment.name} {what}"
