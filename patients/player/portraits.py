"""Portraits on phones and on the table's screen. Each is sent only to those who may see its character."""

from datetime import datetime
from functools import lru_cache

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from patients.player import hold
from patients.player.seats import Seat
from patients.portraits import keeping
from patients.portraits.faces import Face, face_of
from rules.refusal import Refusal


def addresses(seat: Seat) -> dict[int, str]:
    """Of every portrait, by its character's number. A page uses only those of the people in its view."""
    campaign = seat.campaign
    versions = _versions(campaign.pk, campaign.created, campaign.revision)
    return {number: f"{seat.url}portraits/{number}?v={version}" for number, version in versions.items()}


@lru_cache(maxsize=256)
def _versions(campaign_id: int, created: datetime, revision: int) -> dict[int, str]:
    """A new portrait raises the revision, so the phones at a table share one query."""
    return keeping.versions(campaign_id)


def own_face(seat: Seat, name: str) -> Face:
    return face_of(name, seat.character, addresses(seat).get(seat.character, ""))


@require_safe
def picture(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    if number not in hold.view(seat.campaign, seat.character)["numbers"].values():
        raise Http404
    return keeping.response(seat.campaign, number)


@require_POST
def change(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Saves or removes the player's own portrait, and answers with its form."""
    name = hold.view(seat.campaign, seat.character)["state"]["you"]
    if not name:
        raise Http404
    error = ""
    try:
        if "remove" in request.POST:
            keeping.remove(seat.campaign, seat.character)
        else:
            keeping.upload(seat.campaign, seat.character, request.FILES.get("portrait"))
    except Refusal as refusal:
        error = refusal.message
    seat.campaign.refresh_from_db()
    context = {"face": own_face(seat, name), "address": request.path, "error": error}
    if error:
        return render(request, "parts/portrait_form.html", context, status=422)
    return trigger_client_event(render(request, "parts/portrait_form.html", context), "changed")
