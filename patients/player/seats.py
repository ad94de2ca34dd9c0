"""Whose phone this is. A link leaves a cookie for its own address alone, so one browser can hold several."""

import re
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from campaigns import limits, tokens
from campaigns.access import View, gm_page
from campaigns.models import Campaign
from patients.models import PlayerLink
from patients.page_parts.fragments import url
from patients.player import hold, links, news
from patients.player.links import TABLE_SCREEN

COOKIE = "leechbook_player"
SEATS_COOKIE = "leechbook_seats"  # for the whole site, so it holds the tokens' digests, which open nothing
SEATS_REMEMBERED = 6
COOKIE_AGE = 400 * 24 * 3600  # the most that browsers allow


@dataclass(frozen=True, slots=True)
class Seat:
    """One player's place at the table, or that of the table's screen."""

    campaign: Campaign
    character: int
    is_preview: bool = False  # a GM is looking
    read: str | None = None  # the marks of the journal's entries that were read, if the page was ever put away

    @property
    def url(self) -> str:
        if self.character == TABLE_SCREEN:
            return url("table-screen", self.campaign.pk)
        if self.is_preview:
            return url("view-as", self.campaign.pk, self.character)
        return url("phone", self.campaign.pk, self.character)


def take_seat(response: HttpResponse, seat: Seat, token: str) -> None:
    _set_cookie(response, COOKIE, token, seat.url)


def was_here_before(request: HttpRequest, token: str) -> bool:
    return tokens.digest(token) in _digests(request)


def remember(request: HttpRequest, response: HttpResponse) -> None:
    """Notes this seat as the browser's latest, so that the root page can lead back to it."""
    digests = list(dict.fromkeys([tokens.digest(request.COOKIES[COOKIE]), *_digests(request)]))
    _set_cookie(response, SEATS_COOKIE, ".".join(digests[:SEATS_REMEMBERED]), "/")


def remembered(request: HttpRequest) -> list[tuple[Seat, str]]:
    """This browser's seats whose links still work, the latest first, each with its character's name."""
    digests = _digests(request)
    working = PlayerLink.objects.select_related("campaign").in_bulk(digests, field_name="digest")
    seats = []
    for digest in digests:
        if digest not in working:
            continue
        seat = Seat(working[digest].campaign, working[digest].character)
        name = hold.view(seat.campaign, seat.character)["state"]["you"]
        if name and (seat, name) not in seats:
            seats.append((seat, name))
    return seats


def player_page(view: View) -> View:
    """Turns `view(request, seat, ...)` into a view for a URL with `campaign_id` and `character`."""

    @wraps(view)
    def guarded(request: HttpRequest, campaign_id: int, character: int, **rest: Any) -> HttpResponseBase:
        # The table's screen can do nothing, so its link opens no phone's page (K6).
        if character == TABLE_SCREEN:
            return no_way_in(request, is_a_guess=False)
        return _if_seated(view, request, campaign_id, character, rest)

    return guarded


def screen_page(view: View) -> View:
    """The same for the table's screen, whose URL has only `campaign_id`."""

    @wraps(view)
    def guarded(request: HttpRequest, campaign_id: int, **rest: Any) -> HttpResponseBase:
        return _if_seated(view, request, campaign_id, TABLE_SCREEN, rest)

    return guarded


def previewed(view: View) -> View:
    """The same view for a GM who looks at the table as that player."""

    @gm_page
    def as_player(request: HttpRequest, campaign: Campaign, character: int, **rest: Any) -> HttpResponseBase:
        if not TABLE_SCREEN < character < campaign.next_number:
            raise Http404
        return view(request, Seat(campaign, character, is_preview=True), **rest)

    return as_player


def _if_seated(
    view: View, request: HttpRequest, campaign_id: int, character: int, rest: dict[str, Any]
) -> HttpResponseBase:
    token = request.COOKIES.get(COOKIE)
    if not token:
        return no_way_in(request, is_a_guess=False)
    campaign = links.campaign_for(token, campaign_id, character)
    if not campaign:
        return no_way_in(request, is_a_guess=not links.link_for(token))
    return view(request, Seat(campaign, character, read=request.COOKIES.get(news.READ_COOKIE)), **rest)


def _digests(request: HttpRequest) -> list[str]:
    return re.findall(r"[0-9a-f]{64}", request.COOKIES.get(SEATS_COOKIE, ""))[:SEATS_REMEMBERED]


def _set_cookie(response: HttpResponse, name: str, value: str, path: str) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, COOKIE_AGE, path=path, secure=secure, httponly=True, samesite="Lax")


def no_way_in(request: HttpRequest, is_a_guess: bool) -> HttpResponse:
    """A token that is nobody's counts toward the limit on wrong ones."""
    too_many = is_a_guess and limits.too_many_wrong_tokens(request)
    context = {"too_many": too_many, "minutes": limits.MINUTES}
    response = render(request, "player/no_link.html", context, status=429 if too_many else 404)
    response["HX-Refresh"] = "true"
    return response
