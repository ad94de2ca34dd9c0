"""What a player is sent: the game as it stands or, while the GM holds updates, as it stood (K4)."""

from typing import Any, TypedDict

import msgspec
from django.db import transaction

from campaigns import live
from campaigns.models import Campaign
from patients import engine
from patients.engine import documents
from patients.engine.running import lock
from patients.models import HeldView
from patients.player import journal, news, offers, own_entries, projection, shown_towns
from patients.player.knowledge import Knowledge
from patients.player.links import TABLE_SCREEN
from patients.player.news import News
from patients.player.onlooker import Onlooker
from rules.game import Game

NEWS_ON_THE_SCREEN = 5


class View(TypedDict):
    """All that one phone or the table's screen is drawn from. It is plain JSON, so that a hold can keep it."""

    state: projection.Fields
    news: News
    numbers: dict[str, int]  # of those whom they can see, by name
    towns: dict[str, shown_towns.Details]
    pressing: list[dict[str, str]]  # offers that stand on the page itself
    rest_dice: dict[str, Any] | None  # what they can spend on a short rest


def knowledge(campaign: Campaign, character: int) -> Knowledge | None:
    """Of the game as it stands. There is none while updates are held, or if the character is not in the game."""
    game = game_unless_held(campaign)
    if not game:
        return None
    return _knowledge_in(campaign, game, character)


def game_unless_held(campaign: Campaign) -> Game | None:
    if campaign.held:
        return None
    game = engine.load(campaign)
    # Loading brings the campaign up to date, and the GM may just have begun to hold.
    if campaign.held:
        return None
    return game


def view(campaign: Campaign, character: int, bookmark: str = "") -> View:
    """`bookmark` is that of the news which the phone already has."""
    return view_of(campaign, game_unless_held(campaign), character, bookmark)


def view_of(campaign: Campaign, game: Game | None, character: int, bookmark: str) -> View:
    """For several views of one game, which comes from `game_unless_held`."""
    if game:
        known = _knowledge_in(campaign, game, character)
        if known:
            return _view(campaign, known, bookmark)
    else:
        kept = HeldView.objects.filter(campaign=campaign, character=character).first()
        if kept:
            return msgspec.json.decode(kept.view)
    return _bare_view(projection.nobody(campaign.revision))


@transaction.atomic
def set_held(campaign_id: int, held: bool) -> Campaign:
    campaign = lock(campaign_id)
    if held == campaign.held:
        return campaign
    HeldView.objects.filter(campaign=campaign).delete()
    if held:
        HeldView.objects.bulk_create(_views_to_keep(campaign))
    campaign.held = held
    campaign.save(update_fields=["held"])
    live.announce(campaign.pk, campaign.revision)
    return campaign


def _knowledge_in(campaign: Campaign, game: Game, character: int) -> Knowledge | None:
    towns = shown_towns.of(campaign, game)
    if character == TABLE_SCREEN:
        return Onlooker(game, towns)
    me = game.cast.get(character)
    if me:
        return Knowledge(game, me, towns)
    return None


def _views_to_keep(campaign: Campaign) -> list[HeldView]:
    """For every link that there is, and those that could be made during the hold."""
    game = engine.load(campaign)
    numbers = {TABLE_SCREEN, *campaign.player_links.values_list("character", flat=True)}
    numbers.update(hero.number for hero in game.cast.party())
    kept = []
    for number in numbers:
        known = _knowledge_in(campaign, game, number)
        if known:
            kept.append(HeldView(campaign=campaign, character=number, view=documents.text(_view(campaign, known))))
    return kept


def _bare_view(state: projection.Fields) -> View:
    return View(state=state, news=news.none(), numbers={}, towns={}, pressing=[], rest_dice=None)


def _view(campaign: Campaign, known: Knowledge, bookmark: str = "") -> View:
    made = _bare_view(projection.state(known, campaign.revision, known.towns.towns))
    made["numbers"] = {person.name: number for number, person in known.people.items()}
    made["towns"] = known.towns.details
    if isinstance(known, Onlooker):
        if not known.game.underway.fight:
            made["news"]["entries"] = journal.latest_for_everyone(campaign, known, NEWS_ON_THE_SCREEN)
        return made
    made["news"] = news.since(campaign, known, bookmark)
    made["rest_dice"] = own_entries.rest_dice(known)
    for patient, offer in offers.pressing(known):
        made["pressing"].append({"patient": patient.name, "key": offer.key, "label": offer.chance or offer.label})
    return made
