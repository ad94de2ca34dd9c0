"""The link of a character or of the table's screen: making it, showing it to a GM, and revoking or replacing it."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.crypto import salted_hmac

from campaigns import live, tokens
from campaigns.models import Campaign, SeenLink
from campaigns.views.common import public_address
from patients.models import PlayerLink, PlayerRequest

TABLE_SCREEN = 0  # in place of a character's number, which starts at 1


@transaction.atomic
def show_to(gm: User, campaign: Campaign, character: int) -> str:
    """The token, for a page or the API. The GM is noted as having seen it, so that it ends if they go."""
    member = get_object_or_404(campaign.members.select_for_update(), user=gm)
    token = token_for(campaign, character)
    member.seen_links.get_or_create(digest=tokens.digest(token))
    return token


def token_for(campaign: Campaign, character: int) -> str:
    """The same token every time, until it is revoked. A new secret key adds one, and the old one still works."""
    for link in campaign.player_links.filter(character=character).order_by("id"):
        token = _token(link.salt)
        if tokens.digest(token) == link.digest:
            return token
    salt = tokens.generate()
    token = _token(salt)
    campaign.player_links.create(character=character, salt=salt, digest=tokens.digest(token))
    return token


def link_for(token: str) -> PlayerLink | None:
    try:
        return PlayerLink.objects.select_related("campaign").get(digest=tokens.digest(token))
    except PlayerLink.DoesNotExist:
        return None


def campaign_for(token: str, campaign_id: int, character: int) -> Campaign | None:
    """The campaign, if this is a token of that character in it."""
    link = link_for(token)
    if link and (link.campaign_id, link.character) == (campaign_id, character):
        return link.campaign
    return None


def address(request: HttpRequest, token: str) -> str:
    return public_address(request, reverse("player-link", args=[token]))


@transaction.atomic
def revoke(campaign: Campaign, character: int) -> None:
    old = campaign.player_links.filter(character=character)
    SeenLink.objects.filter(member__campaign=campaign, digest__in=old.values("digest")).delete()
    old.delete()
    PlayerRequest.objects.filter(campaign=campaign, asker=character).delete()
    live.disconnect(stream_key(campaign.pk, character))
    live.announce(campaign.pk, campaign.revision)


@transaction.atomic
def replace(campaign: Campaign, characters: Iterable[int]) -> None:
    """Signs these characters' phones out, and gives each a link that waits to be shown."""
    for character in set(characters):
        revoke(campaign, character)
        token_for(campaign, character)


def after_a_gm_left(campaign: Campaign, digests: list[str], **_: Any) -> None:
    seen = campaign.player_links.filter(digest__in=digests)
    replace(campaign, seen.values_list("character", flat=True))


def stream_key(campaign_id: int, character: int) -> str:
    return f"player:{campaign_id}:{character}"


def _token(salt: str) -> str:
    return salted_hmac("leechbook.player-link", salt, algorithm="sha256").hexdigest()[:40]
