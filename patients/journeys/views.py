"""A journey's dialog, and Go on."""

from contextlib import suppress
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import gm_page
from campaigns.models import Campaign
from campaigns.rows import row_id
from campaigns.views.common import posted
from patients import engine
from patients.acting import command_id, done, form_dialog, insists, shows_refusals
from patients.journeys.ahead import ahead
from patients.journeys.forms import JourneyForm
from patients.models import Entry
from rules.commands.journeys import TRAVELS, Journey
from rules.refusal import Refusal
from rules.values.validation import validate

LOOKED_BACK = 2000  # entries, for the journey before


@gm_page
def set_out(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game = engine.load(campaign)
    form = JourneyForm(game, _last_journey(campaign), posted(request))
    return form_dialog(request, campaign, form, "journeys/dialog.html", halted=game.underway.journey)


@gm_page
@require_safe
def look_ahead(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game = engine.load(campaign)
    form = JourneyForm(game, {}, request.GET)
    context = {}
    if form.is_valid():
        try:
            context = ahead(game, validate(Journey, form.command()).plan(game))
        except Refusal as refusal:
            context = {"refusal": refusal.message}
    return render(request, "journeys/ahead.html", context | {"campaign": campaign})


@gm_page
@require_POST
@shows_refusals
def go_on(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Straight after a halt it is the same journey's next part, and is undone with it."""
    commands = Entry.objects.filter(pk=row_id(campaign.pk, campaign.head)).values_list("command", flat=True)
    is_next_part = any(msgspec.json.decode(command).get("do") in TRAVELS for command in commands)
    outcome = engine.run_or_wait(
        campaign.pk,
        {"do": "go_on", "through": "through" in request.POST},
        command_id(request),
        continues=campaign.head if is_next_part else None,
        insist=insists(request),
    )
    return done(request, outcome)


def _last_journey(campaign: Campaign) -> dict[str, Any]:
    """The fields of the journey before, or none if there hasn't been one lately."""
    span = row_id(campaign.pk, max(1, campaign.head - LOOKED_BACK)), row_id(campaign.pk, campaign.head)
    found = Entry.objects.filter(id__range=span, command__contains='"do":"journey"').order_by("-id")
    for command in found.values_list("command", flat=True)[:1]:
        with suppress(Refusal):
            return validate(Journey, msgspec.json.decode(command)).model_dump()
    return {}
