"""Whose token this is, and which campaign it may open."""

from django.contrib.auth.models import User
from django.http import HttpRequest
from ninja.security import HttpBearer

from campaigns import heavy, limits, tokens
from campaigns.access import campaigns_of
from campaigns.models import Campaign
from patients.api.answers import Denied
from patients.models import PlayerLink
from patients.player import links

NO_TOKEN = "Send a valid token, as “Authorization: Bearer TOKEN”."
NO_CAMPAIGN = "There is no such campaign."
ONLY_READS = "A player's token only reads the state. Ask the GM, from the player's page."


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | PlayerLink:
        holder = tokens.user_for(token.strip()) or links.link_for(token.strip())
        if holder:
            request.auth = holder  # type: ignore[attr-defined]  # whose job it is, if the body makes it heavy
            heavy.weigh_body(request)
            return holder
        if limits.too_many_wrong_tokens(request):
            raise Denied(429, "too_many_requests", f"Too many wrong tokens. Try again in {limits.MINUTES} minutes.")
        raise Denied(401, "unauthorized", NO_TOKEN)


def gm(request: HttpRequest) -> User:
    holder = request.auth  # type: ignore[attr-defined]
    if isinstance(holder, PlayerLink):
        raise Denied(403, "forbidden", ONLY_READS)
    return holder


def gm_campaign(request: HttpRequest, campaign_id: int) -> Campaign:
    """The first line of every route that is for a campaign's GMs."""
    player_link(request, campaign_id)  # to another campaign's player it is absent, and not forbidden
    campaign = campaigns_of(gm(request)).filter(pk=campaign_id).first()
    if not campaign:
        raise Denied(404, "not_found", NO_CAMPAIGN)
    return campaign


def player_link(request: HttpRequest, campaign_id: int) -> PlayerLink | None:
    """The link whose token this is, unless it is a GM's."""
    link = request.auth  # type: ignore[attr-defined]
    if not isinstance(link, PlayerLink):
        return None
    if link.campaign_id != campaign_id:
        raise Denied(404, "not_found", NO_CAMPAIGN)
    return link
