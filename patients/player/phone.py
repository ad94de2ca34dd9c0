"""The player's page, and keeping it up to date."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from patients.engine.store import settings_of
from patients.player import asking, hold, news, offers, own_rolls, portraits, seats
from patients.player.hold import View
from patients.player.live_parts import LiveParts, Marks, Update, Values, rendered_once
from patients.player.seats import Seat
from patients.player.wording import Wording, dated

PARTS = ("heading", "notice", "fight", "pad", "me", "requests", "party", "foes", "towns", "stocks", "books")
ICON_SIZES = (192, 512)


@require_safe
def page(request: HttpRequest, seat: Seat, inline_styles: str = "") -> HttpResponse:
    view = hold.view(seat.campaign, seat.character)
    context = {
        "seat": seat,
        "inline_styles": inline_styles,
        "name": view["state"]["you"],
        "parts": _parts(seat, view).for_the_page(view["news"]["bookmark"]),
        **_news(seat, view),
    }
    response = render(request, "player/phone.html", context)
    if not seat.is_preview:
        seats.remember(request, response)
    return response


def update(seat: Seat, view: View, had: Marks) -> Update:
    """Only the parts that have changed, and only the journal's entries that the phone lacks."""
    bookmark = view["news"]["bookmark"]
    new_entries = ""
    if bookmark != had.bookmark:
        new_entries = render_to_string("player/news.html#refresh", _news(seat, view))
    return _parts(seat, view).update(had, bookmark, new_entries)


@require_safe
def manifest(request: HttpRequest, seat: Seat) -> HttpResponse:
    """What lets a phone keep this page on its home screen."""
    name = hold.view(seat.campaign, seat.character)["state"]["you"] or "Leechbook"
    icons = []
    for size in ICON_SIZES:
        icons.append({"src": static(f"art/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": "any maskable"})
    about = {
        "id": seat.url,
        "name": f"{name} · {seat.campaign.name}",
        "short_name": name,
        # An iPhone gives a home-screen app cookies of its own, so it starts from the link.
        "start_url": reverse("player-link", args=[request.COOKIES[seats.COOKIE]]),
        "scope": "/",
        "display": "standalone",
        "theme_color": "#3d1618",
        "background_color": "#f0e6cf",
        "icons": icons,
    }
    return JsonResponse(about, content_type="application/manifest+json")


def _parts(seat: Seat, view: View) -> LiveParts:
    campaign = seat.campaign
    wording = Wording(view, settings_of(campaign), portraits.addresses(seat))
    parts: dict[str, Values | None] = dict.fromkeys(PARTS)
    parts["heading"] = {"campaign_name": campaign.name, **wording.date()}
    if campaign.held or not wording.you:
        parts["notice"] = {"held": campaign.held}
    if wording.you:
        # During a hold no dialog opens, and neither then nor in the GM's preview can anything be sent.
        shared = {"url": seat.url, "held": campaign.held, "read_only": campaign.held or seat.is_preview}
        for name, values in _own_parts(seat, wording).items():
            parts[name] = values | shared
    return LiveParts("player/parts", parts)


def _own_parts(seat: Seat, wording: Wording) -> dict[str, Values]:
    """Those with something to show."""
    campaign, view, me = seat.campaign, wording.view, wording.own()
    parts: dict[str, Values] = {"books": {}}
    parts["me"] = {
        "me": me,
        "health_word": campaign.health_word,
        "pressing": view["pressing"],
        "rest_dice": view["rest_dice"],
        "a_healer": offers.A_HEALER.key,
    }
    fight = wording.state["fight"]
    if fight:
        may_join = wording.you not in fight["order"] and me["status"] != "dead"
        parts["fight"] = {"fight": wording.turn(), "may_join": may_join}
    lists: dict[str, list[Any]] = {
        "requests": asking.of(campaign.pk, seat.character, view["numbers"]),
        "party": _companions(wording),
        "foes": wording.foes(),
        "towns": wording.towns(),
        "stocks": wording.stocks(),
    }
    if wording.sheets[wording.you]["own_dice"]:
        lists["pad"] = own_rolls.asked_of(campaign, seat.character)
    for name, rows in lists.items():
        if rows:
            parts[name] = {"rows": rows, "can_act": me["can_act"]}
    return parts


def _companions(wording: Wording) -> list[Values]:
    """What anyone can see of each is the same on every phone, so it is rendered once for all of them."""
    rows = []
    for person in wording.companions():
        cases = person.pop("cases")
        html = rendered_once("player/companion.html", {"person": person})
        rows.append({"name": person["name"], "status": person["status"], "cases": cases, "html": html})
    return rows


def _news(seat: Seat, view: View) -> Values:
    entries = view["news"]["entries"]
    return {
        "news": dated(entries, settings_of(seat.campaign)),
        "is_whole": view["news"]["is_whole"],
        "unread": news.count_unread(entries, seat.read),
    }
