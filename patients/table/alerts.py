"""The urgent strip: who is in danger, and the help that one click gives."""

from collections.abc import Iterator
from typing import NamedTuple

from patients.page_parts.fragments import url, values
from patients.table import labels, waits
from patients.table.rows import Button
from patients.treat import options
from patients.treat.offer import Offer
from patients.wording import words
from rules.body.modifiers import conditions_of
from rules.clock import turns
from rules.game import Game
from rules.state import Character

MOST_URGENT = 6
MOST_RESCUES = 2  # so that each hero keeps to one line


class Urgent(NamedTuple):
    """One hero's line."""

    number: int
    name: str
    text: str
    marks: tuple[int, int] | None
    buttons: tuple[Button, ...]
    more: int  # help for which there was no room
    endings: tuple[Button, ...]
    do_url: str
    dialog_url: str


def urgent(campaign_id: int, game: Game) -> list[Urgent]:
    """The dead who can still be saved come first, then those nearest to death."""
    in_need = [hero for hero in game.cast.party() if _is_in_need(game, hero)]
    in_need.sort(key=lambda hero: (not hero.dead, -hero.dying, not turns.in_danger(game, hero)))
    return [needs(campaign_id, game, hero) for hero in in_need[:MOST_URGENT]]


def needs(campaign_id: int, game: Game, patient: Character) -> Urgent:
    offers = options.urgent(game, patient)
    usable = [offer for offer in offers if not offer.option.refusal]
    shown = _the_best(usable)
    return Urgent(
        number=patient.number,
        name=patient.name,
        text=", ".join(_dangers(game, patient)),
        marks=labels.marks(game, patient),
        buttons=(*map(_button, shown), *_locked(offers, shown)),
        more=len(usable) - len(shown),
        endings=tuple(_endings(patient)),
        do_url=url("do", campaign_id),
        dialog_url=url("character", campaign_id, patient.number),
    )


def _is_in_need(game: Game, hero: Character) -> bool:
    if hero.benched:
        return False
    if turns.in_danger(game, hero):
        return True
    return any(action.is_pressing(game, hero) and not action.is_off(game) for action in game.rules.actions.values())


def _dangers(game: Game, patient: Character) -> Iterator[str]:
    if patient.dead:
        yield "Dead"
    elif patient.status != "alive":
        yield labels.dying(game, patient)
    for bleed in patient.bleeds:
        yield words.bleed(bleed.type, bleed.damage)
    for case in patient.cases:
        if turns.runs_by_the_round(game, case) and case.due is not None:
            wait = waits.until(game, waits.played_at(game, patient, case.due))
            yield f"{labels.next_roll(game, case)} {wait}"
    sickened = conditions_of(game, patient).get("sickened")
    if sickened:
        yield labels.condition(game, "sickened", sickened)


def _is_a_rescue(offer: Offer) -> bool:
    """Someone else could end their Dying with it."""
    return bool(offer.option.odds and offer.option.odds.rescue and not offer.visit.action.is_own)


def _the_best(usable: list[Offer]) -> list[Offer]:
    """The likeliest rescue, and the likeliest that costs nothing or else the next. All other help is shown."""
    rescues = [offer for offer in usable if _is_a_rescue(offer)]
    others = [offer for offer in usable if not _is_a_rescue(offer)]
    free = [offer for offer in rescues if not offer.left]
    by_preference = dict.fromkeys(offer.id for offer in [*rescues[:1], *free[:1], *rescues])
    kept = list(by_preference)[:MOST_RESCUES]
    return [offer for offer in rescues if offer.id in kept] + others


def _button(offer: Offer) -> Button:
    """Such as "Stop Bleeding: Mira, 90%"."""
    visit = offer.visit
    facts = []
    if not visit.action.is_own:
        facts.append(visit.healer.name)
    if offer.pack:
        facts.append(f"from {offer.pack}")
    if offer.is_sure and (offer.yields or visit.action.is_own):
        facts.append(offer.yields)
    else:
        facts.append(offer.chance)
    text = offer.named
    if any(facts):
        text += f": {', '.join(filter(None, facts))}"

    command, title = visit.action.command(visit), offer.in_a_line
    # To finish it would take a round, which in a fight means playing everyone's turns.
    if visit.game.underway.fight and visit.action.seconds(visit):
        command["wait"] = False
        title += ". It starts now, and works as the round ends."
    return Button(text, values(command), title)


def _locked(offers: list[Offer], shown: list[Offer]) -> Iterator[Button]:
    """Why the usual help can't be given, unless something else does its work."""
    has_a_rescue = any(map(_is_a_rescue, shown))
    for offer in offers:
        action, refusal = offer.visit.action, offer.option.refusal
        if not refusal or not action.urgent or action.is_own:
            continue
        if has_a_rescue and action.stabilizes(offer.visit):
            continue
        yield Button(f"{offer.label}…", "", refusal.message, quiet=True)


def _endings(patient: Character) -> Iterator[Button]:
    for bleed in patient.bleeds:
        text = "bleeding" if bleed.type == "bleed" else bleed.type
        yield Button(text, values({"do": "end_bleed", "type": bleed.type, "patient": patient.name}))
