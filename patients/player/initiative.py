"""Initiative that players have sent, kept on their links until the GM puts it in an order. It is no step to undo."""

from typing import Any

from campaigns import live
from campaigns.models import Campaign
from patients.models import PlayerLink
from rules.events import FightChanged
from rules.game import Game

MOST = 999


def sent(campaign_id: int) -> dict[int, int]:
    """By the character's number."""
    links = PlayerLink.objects.filter(campaign=campaign_id).values_list("character", "initiative")
    return {character: value for character, value in links if value is not None}


def send(campaign: Campaign, character: int, value: int) -> None:
    PlayerLink.objects.filter(campaign=campaign, character=character).update(initiative=value)
    live.announce(campaign.pk, campaign.revision)


def after_a_command(campaign: Campaign, game: Game, **_: Any) -> None:
    """A fight's start or end uses up all of them, and a change to its order those of the people in it."""
    changes = {event.how for event in game.events if isinstance(event, FightChanged)}
    if not changes:
        return
    used = PlayerLink.objects.filter(campaign=campaign)
    fight = game.underway.fight
    if fight and changes == {"reordered"}:
        used = used.filter(character__in=[place.number for place in fight.order])
    used.update(initiative=None)
