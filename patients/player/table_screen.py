"""The table's screen: what every player may see, for a TV, a stream or a remote player (K6)."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from patients.engine.store import settings_of
from patients.player import hold, portraits
from patients.player.hold import View
from patients.player.live_parts import LiveParts, Marks, Update, Values
from patients.player.projection import Fields
from patients.player.seats import Seat
from patients.player.wording import Wording, dated


@require_safe
def page(request: HttpRequest, seat: Seat) -> HttpResponse:
    parts = _parts(seat, hold.view(seat.campaign, seat.character))
    return render(request, "table_screen/screen.html", {"seat": seat, "parts": parts.for_the_page()})


def update(seat: Seat, view: View, had: Marks) -> Update:
    return _parts(seat, view).update(had)


def _parts(seat: Seat, view: View) -> LiveParts:
    campaign = seat.campaign
    settings = settings_of(campaign)
    wording = Wording(view, settings, portraits.addresses(seat))
    fight = wording.state["fight"]

    parts: dict[str, Values | None] = dict.fromkeys(("heading", "order", "party", "foes", "towns", "news"))
    parts["heading"] = {"campaign_name": campaign.name, "held": campaign.held, **wording.date()}
    parts["party"] = {"rows": wording.companions(), "turn": fight and fight["turn"]}
    if fight:
        parts["order"] = {"fight": wording.turn(), "places": _places(fight), "next_is_seen": bool(fight["next"])}
        if fight["foes"]:
            parts["foes"] = {"rows": wording.foes(), "turn": fight["turn"]}
    else:
        parts["news"] = {"news": dated(view["news"]["entries"], settings)}
        if wording.state["groups"]:
            parts["towns"] = {"rows": wording.towns()}
    return LiveParts("table_screen", parts)


def _places(fight: Fields) -> list[Fields]:
    """Whoever is hidden has no line, so that the order doesn't give an ambush away."""
    places = []
    for name in filter(None, fight["order"]):
        places.append({"name": name, "is_now": name == fight["turn"], "is_foe": name in fight["foes"]})
    return places
