"""The GM's side of players: links and their codes, what is shown, Hold, and answering requests."""

from typing import Any

import segno
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from campaigns.access import gm_page
from campaigns.models import Campaign
from campaigns.views.common import is_local_only, signed_in
from patients import engine
from patients.acting import act, done, posted_command, shows_refusals
from patients.page_parts.addresses import numbered
from patients.player import asking, hold, links, new_codes, switches
from patients.player.links import TABLE_SCREEN


@gm_page
@require_safe
def players(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game = engine.load(campaign)
    opened = dict(campaign.player_links.order_by("opened").values_list("character", "opened"))
    seats, npcs, cases = [], [], []
    shown_of_crowds = [member for member in game.cast.at_hand.values() if member.crowd and member.shown]
    for character in (*game.cast.principals(), *shown_of_crowds):
        if not character.npc or character.number in opened:
            seats.append(switches.seat(character, opened.get(character.number)))
        # A foe is shown or hidden at the table, and leaves with the fight.
        if character.npc and not character.foe:
            npcs.append(switches.npc(character))
        if character.shown or not character.npc:
            cases += [switches.case(game, character, case) for case in character.cases]
    context = {
        "campaign": campaign,
        "seats": seats,
        "screen": {"number": TABLE_SCREEN, "opened": opened.get(TABLE_SCREEN)},
        "need_codes": new_codes.needed_by(campaign),
        "npcs": npcs,
        "cases": cases,
        "choices": switches.settings(game),
        "local_only": is_local_only(request),
    }
    if "HX-Request" in request.headers:
        return render(request, "players/players.html#players", context)
    return render(request, "players/players.html", context)


@gm_page
@require_POST
def show_code(request: HttpRequest, campaign: Campaign, character: int) -> HttpResponse:
    """Of a character or of the table's screen. With `replace`, whatever has the old link is signed out."""
    context: dict[str, Any] = {"campaign": campaign, "number": character, "whose": "The table's screen"}
    title = "The code of the table's screen"
    if character != TABLE_SCREEN:
        game = engine.load(campaign)
        name = numbered(game, character).name
        later_heroes = [hero for hero in game.cast.party() if hero.number > character]
        context |= {"whose": f"{name}'s link", "next": later_heroes[0] if later_heroes else None}
        title = f"{name}'s code"
    with transaction.atomic():
        if "replace" in request.POST:
            links.revoke(campaign, character)
        address = links.address(request, links.show_to(signed_in(request), campaign, character))
    context |= {
        "address": address,
        "code": _code(address, title),
        "replaced": "replace" in request.POST,
        "local_only": is_local_only(request),
    }
    return trigger_client_event(render(request, "players/code.html", context), "changed")


@gm_page
@require_POST
def revoke(request: HttpRequest, campaign: Campaign, character: int) -> HttpResponse:
    links.revoke(campaign, character)
    return _settled(request, campaign, "The link is revoked, and whatever had it is signed out.")


@gm_page
@require_POST
def replace_all(request: HttpRequest, campaign: Campaign) -> HttpResponse:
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


def _code(address: str, title: str) -> str:
    code = segno.make_qr(address, error="m")
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="code", title=title))
