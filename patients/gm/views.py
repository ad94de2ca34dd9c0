"""The dashboard, and the commands that its buttons and fields send."""

import re

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.access import gm_page
from campaigns.models import Campaign
from campaigns.rows import row_id
from patients import engine
from patients.acting import act, command_id, done, posted_command, shows_refusals
from patients.gm import demo
from patients.models import Entry
from patients.page_parts import addresses
from patients.row_field.line import foretell
from patients.row_field.readings import read
from patients.table import board
from rules.commands.base import find_all
from rules.commands.journeys import TRAVELS
from rules.refusal import Refusal, invalid

_REWOUND = {"undo": "Undone", "redo": "Redone"}
_A_REST = re.compile(r"\brest\b", re.IGNORECASE)
_KEPT_BY_EACH_PART = ("through", "stop_at_symptoms", "roll_the_rest")


@gm_page
@require_safe
def dashboard(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    context = {
        "campaign": campaign,
        "board": board.render(campaign, engine.load(campaign)),
        "things_to_try": demo.still_to_try(request, campaign),
    }
    return render(request, "table/dashboard.html", context)


@gm_page
@require_safe
def refresh(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return board.fragment(request, campaign, engine.load(campaign))


@gm_page
@require_POST
@shows_refusals
def do(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Runs whatever command a button or a plain form sends."""
    fields = posted_command(request.POST)
    if _A_REST.search(request.POST.get("by", "")) and fields.get("do") == "advance":
        _point_to_rests(campaign)
    outcome = act(request, campaign, fields)
    if fields["do"] in _REWOUND and outcome.label:
        # Just now goes on to show an older command, so the table itself doesn't say what was taken back.
        return done(request, outcome, f"{_REWOUND[fields['do']]}: {outcome.label}.", on_board=False)
    return done(request, outcome)


def _point_to_rests(campaign: Campaign) -> None:
    """For a GM who types "short rest" where the clock takes a length of time."""
    if engine.load(campaign).rules.rests:
        raise invalid("This field takes a length of time. Rests are under ⋯, beside it.", "by")


@gm_page
@require_http_methods(["GET", "POST"])
@shows_refusals
def adjust(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    """A row's small field. GET says what its text would do, and POST does it."""
    game = engine.load(campaign)
    character = addresses.find(game, number)
    if not character:
        raise invalid("That character is no longer here.")
    sent = request.GET if request.method == "GET" else request.POST
    text = sent.get("change", "")
    ticked = find_all(game, sent.getlist("patients"), "patients")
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
    fields = {name: earlier[name] for name in _KEPT_BY_EACH_PART if name in earlier}
    if earlier["do"] in TRAVELS:
        fields["do"] = "go_on"
    else:
        fields |= {"do": "advance", "by": f"{entry.remaining} seconds"}
    outcome = engine.run_or_wait(campaign.pk, fields, command_id(request), continues=entry.number)
    return done(request, outcome, "Time passes.")
