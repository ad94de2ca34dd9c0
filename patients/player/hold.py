"""What a player is sent: the game as it stands or, while the GM holds updates, as it stood (K4)."""

from typing import Any

import msgspec
from django.db import transaction

from campaigns import live
from campaigns.models import Campaign
from patients import engine
from patients.engine import documents
from patients.engine.running import lock
from patients.models import HeldView
from patients.player import journal, offers, own_entries, projection
from patients.player.knowledge import Knowledge

LATEST = 6

# "state" is the projection, "news" the journal's first page, "names" are by number, and the rest is open to them now.
View = dict[str, Any]


def knowledge(campaign: Campaign, character: int) -> Knowledge | None:
    """Of the game as it stands. There is none while updates are held, or if the character is not in the game."""
    if campaign.held:
        return None
    game = engine.load(campaign)
    me = game.cast.get(character)
    return Knowledge(game, me) if me and not campaign.held else None  # loading brings the campaign up to date


def view(campaign: Campaign, character: int) -> View:
    if known := knowledge(campaign, character):
        return _view(campaign, known)
    if campaign.held and (kept := HeldView.objects.filter(campaign=campaign, character=character).first()):
        return msgspec.json.decode(kept.view)
    return {"state": projection.nobody(campaign.revision), "news": {"entries": [], "older": None}}


@transaction.atomic
def set_held(campaign_id: int, held: bool) -> Campaign:
    campaign = lock(campaign_id)
    if held != campaign.held:
        HeldView.objects.filter(campaign=campaign).delete()
        if held:
            HeldView.objects.bulk_create(_views_to_keep(campaign))
        campaign.held = held
        campaign.save(update_fields=["held"])
        live.announce(campaign.pk, campaign.revision)
    return campaign


def _views_to_keep(campaign: Campaign) -> list[HeldView]:
    game = engine.load(campaign)
    numbers = {*campaign.player_links.values_list("character", flat=True), *(one.number for one in game.cast.party())}
    return [
        HeldView(campaign=campaign, character=number, view=documents.text(_view(campaign, Knowledge(game, me))))
        for number in numbers
        if (me := game.cast.get(number))
    ]


def _view(campaign: Campaign, known: Knowledge) -> View:
    return {
        "state": projection.state(known, campaign.revision),
        "news": journal.page(campaign, known, LATEST),
        "names": {str(number): one.name for number, one in known.people.items()},
        "pressing": [
            {"patient": patient.name, "key": offer.key, "label": offer.label, "hint": offer.chance}
            for patient, offer in offers.pressing(known)
        ],
        "hit_dice": own_entries.hit_dice(known),
    }
