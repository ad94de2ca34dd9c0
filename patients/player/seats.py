"""Whose phone this is. A link leaves a cookie for its own address alone, so one browser can hold several."""

import re
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns import limits, live, tokens
from campaigns.access import View, gm_page
from campaigns.models import Campaign
from patients.models import PlayerLink
from patients.page_parts.fragments import url
from patients.player import hold, links

COOKIE = "leechbook_player"
SEATS_COOKIE = "leechbook_seats"  # for the whole site, so it holds the tokens' digests, which open nothing
SEATS_REMEMBERED = 6
COOKIE_AGE = 400 * 24 * 3600  # the most that browsers allow


@dataclass(frozen=True, slots=True)
class Seat:
    campaign: Campaign
    character: int
    is_preview: bool = False  # a GM is looking

    @property
    def url(self) -> str:
        return url("view-as" if self.is_preview else "phone", self.campaign.pk, self.character)


@require_safe
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    """Moves the token from the address bar into a cookie."""
    if not (link := links.link_for(token)):
        return _dark(request, 429 if limits.too_many_wrong_tokens(request) else 404)
    if not link.opened:
        link.campaign.player_links.filter(pk=link.pk).update(opened=True)
        live.announce(link.campaign_id, link.campaign.revision)
    path = Seat(link.campaign, link.character).url
    response = redirect(path)
    _set_cookie(response, COOKIE, token, path)
    return response


def remember(request: HttpRequest, response: HttpResponse) -> None:
    """Notes this seat as the browser's latest, so that the root page can lead back to it."""
    digests = list(dict.fromkeys([tokens.digest(request.COOKIES[COOKIE]), *_digests(request)]))
    _set_cookie(response, SEATS_COOKIE, ".".join(digests[:SEATS_REMEMBERED]), "/")


def remembered(request: HttpRequest) -> list[tuple[Seat, str]]:
    """This browser's seats whose links still work, the latest first, each with its character's name."""
    digests = _digests(request)
    working = PlayerLink.objects.select_related("campaign").in_bulk(digests, field_name="digest")
    found = dict.fromkeys(Seat(link.campaign, link.character) for one in digests if (link := working.get(one)))
    return [(seat, name) for seat in found if (name := hold.view(seat.campaign, seat.character)["state"]["you"])]


def player_page(view: View) -> View:
    """Turns `view(request, seat, ...)` into a view for a URL with `campaign_id` and `character`."""

    @wraps(view)
    def guarded(request: HttpRequest, campaign_id: int, character: int, **rest: Any) -> HttpResponseBase:
        token = request.COOKIES.get(COOKIE)
        if token and (campaign := links.campaign_for(token, campaign_id, character)):
            return view(request, Seat(campaign, character), **rest)
        is_a_guess = token and not links.link_for(token)
        return _dark(request, 429 if is_a_guess and limits.too_many_wrong_tokens(request) else 404)

    return guarded


def previewed(view: View) -> View:
    """The same view for a GM who looks at the table as that player."""

    @gm_page
    def as_player(request: HttpRequest, campaign: Campaign, character: int) -> HttpResponseBase:
        if character >= campaign.next_number:
            raise Http404
        return view(request, Seat(campaign, character, is_preview=True))

    return as_player


def _digests(request: HttpRequest) -> list[str]:
    return re.findall(r"[0-9a-f]{64}", request.COOKIES.get(SEATS_COOKIE, ""))[:SEATS_REMEMBERED]


def _set_cookie(response: HttpResponse, name: str, value: str, path: str) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, COOKIE_AGE, path=path, secure=secure, httponly=True, samesite="Lax")


def _dark(request: HttpRequest, status: int) -> HttpResponse:
    response = render(
        request, "player/dark.html", {"too_many": status == 429, "minutes": limits.MINUTES}, status=status
    )
    response["HX-Refresh"] = "true"
    return response
