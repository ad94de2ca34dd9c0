"""The dashboard, and the commands that its buttons and fields send."""

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.access import gm_page
from campaigns.models import Campaign
from campaigns.rows import row_id
from patients import engine
from patients.acting import act, command_id, done, posted_command, shows_refusals
from patients.models import Entry
from patients.page_parts import addresses
from patients.row_field.line import foretell
from patients.row_field.readings import read
from patients.table import board
from rules.commands.base import find_all
from rules.commands.journeys import TRAVELS
from rules.refusal import Refusal, invalid


@gm_page
@require_safe
def dashboard(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game = engine.load(campaign)
    return render(request, "table/dashboard.html", {"campaign": campaign, "board": board.render(campaign, game)})


@gm_page
@require_safe
def refresh(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return board.fragment(campaign, engine.load(campaign))


@gm_page
@require_POST
@shows_refusals
def do(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    fields = posted_command(request.POST)
    outcome = act(request, campaign, fields)
    said = {"undo": f"Undone: {outcome.label}.", "redo": f"Redone: {outcome.label}."}.get(fields["do"], "")
    return done(request, outcome, said if outcome.label else "", on_board=not said)


@gm_page
@require_http_methods(["GET", "POST"])
@shows_refusals
def adjust(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    """A row's small field. GET says what its text would do, and POST does it."""
    game = engine.load(campaign)
    if not (character := addresses.find(game, number)):
        raise invalid("That character is no longer here.")
    sent = request.GET if request.method == "GET" else request.POST
    text, ticked = sent.get("change", ""), find_all(game, sent.getlist("patients"), "patients")
    if request.method == "GET":
        return JsonResponse(foretell(text, game, character, ticked))
    return done(request, act(request, campaign, read(text, game, character, ticked).fields))


@gm_page
@require_POST
@shows_refusals
def go_on(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """The next part of an advance that stopped for breath (C4)."""
    entry = Entry.objects.filter(pk=row_id(campaign.pk, campaign.head), halt="rolls").defer("changes").first()
    if not entry or request.POST.get("head") != str(entry.number):
        raise Refusal("stale", "The advance stopped, because the table has changed.")
    earlier = msgspec.json.decode(entry.command)
    fields = {name: earlier[name] for name in ("through", "stop_at_symptoms", "roll_the_rest") if name in earlier}
    travels = earlier["do"] in TRAVELS
    fields |= {"do": "go_on"} if travels else {"do": "advance", "by": f"{entry.remaining} seconds"}
    outcome = engine.run_or_wait(campaign.pk, fields, command_id(request), continues=entry.number)
    return done(request, outcome, "Time passes.")
