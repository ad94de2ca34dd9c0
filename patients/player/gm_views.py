"""The GM's side of players: links and their codes, what is shown, Hold, and answering requests."""

import segno
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from campaigns.access import gm_page
from campaigns.models import Campaign
from campaigns.views.common import is_local_only, signed_in
from patients import engine
from patients.acting import act, done, posted_command, shows_refusals
from patients.player import asking, hold, links, new_codes, switches
from rules.state import Character


@gm_page
@require_safe
def players(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game = engine.load(campaign)
    opened = dict(campaign.player_links.order_by("opened").values_list("character", "opened"))
    people = game.cast.principals() + [one for one in game.cast.at_hand.values() if one.crowd and one.shown]
    context = {
        "campaign": campaign,
        "seats": [switches.seat(one, opened.get(one.number)) for one in people if not one.npc or one.number in opened],
        "need_codes": new_codes.needed_by(campaign),
        "npcs": [switches.npc(one) for one in people if one.npc],
        "cases": [switches.case(game, one, case) for one in people if one.shown or not one.npc for case in one.cases],
        "choices": switches.settings(game),
        "local_only": is_local_only(request),
    }
    part = "#players" if "HX-Request" in request.headers else ""
    return render(request, f"players/players.html{part}", context)


@gm_page
@require_POST
def show_code(request: HttpRequest, campaign: Campaign, character: int) -> HttpResponse:
    """With `replace`, every phone that has the old link is signed out."""
    game = engine.load(campaign)
    if not (shown := game.cast.get(character) if character < game.next_number else None):
        raise Http404
    with transaction.atomic():
        if "replace" in request.POST:
            links.revoke(campaign, character)
        address = links.address(request, links.show_to(signed_in(request), campaign, character))
    context = {
        "campaign": campaign,
        "character": shown,
        "address": address,
        "code": _code(address, shown),
        "replaced": "replace" in request.POST,
        "next": next((one for one in game.cast.party() if one.number > character), None),
        "local_only": is_local_only(request),
    }
    return trigger_client_event(render(request, "players/code.html", context), "changed")


@gm_page
@require_POST
def revoke(request: HttpRequest, campaign: Campaign, character: int) -> HttpResponse:
    links.revoke(campaign, character)
    return _settled(request, campaign, "The link is revoked, and its phones are signed out.")


@gm_page
@require_POST
def revoke_all(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """For when the links may be in the wrong hands."""
    links.replace(campaign, campaign.player_links.values_list("character", flat=True))
    return redirect("players", campaign.pk)


@gm_page
@require_POST
def set_hold(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    campaign = hold.set_held(campaign.pk, request.POST.get("held") == "true")
    return _settled(request, campaign, "Phones stand still." if campaign.held else "Phones are up to date.")


@gm_page
@require_POST
@shows_refusals
def grant(request: HttpRequest, campaign: Campaign, request_id: int) -> HttpResponse:
    outcome = asking.grant(campaign, request_id, lambda: act(request, campaign, posted_command(request.POST)))
    return done(request, outcome)


@gm_page
@require_POST
def decline(request: HttpRequest, campaign: Campaign, request_id: int) -> HttpResponse:
    asking.decline(campaign, request_id)
    return _settled(request, campaign, "Declined.")


@gm_page
@require_POST
def close(request: HttpRequest, campaign: Campaign, request_id: int) -> HttpResponse:
    asking.close(campaign, request_id)
    return _settled(request, campaign, "The request is closed.")


def _settled(request: HttpRequest, campaign: Campaign, said: str) -> HttpResponse:
    """Answers a change that is no command."""
    return done(request, engine.Outcome(campaign, engine.load(campaign)), said)


def _code(address: str, character: Character) -> str:
    code = segno.make_qr(address, error="m")
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="code", title=f"{character.name}'s code"))
