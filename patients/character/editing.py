"""The dialogs that add a character or a crowd, and edit a sheet."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import trigger_client_event

from campaigns.access import gm_page
from campaigns.models import Campaign
from campaigns.views.common import posted
from patients import engine
from patients.acting import act, form_dialog, shows_refusals
from patients.character import dialogs
from patients.character.sheet_forms import CrowdForm, EditForm, SheetForm
from patients.engine.running import StillWaiting
from patients.page_parts.addresses import numbered
from patients.page_parts.fragments import url
from rules.refusal import Refusal

TEMPLATE = "table/sheet.html"


@gm_page
def add_character(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    response = form_dialog(request, campaign, SheetForm(engine.load(campaign), posted(request)), TEMPLATE)
    if "another" in request.POST and response.status_code != 422:
        trigger_client_event(response, "add-another", after="settle")
    return response


@gm_page
def add_crowd(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return form_dialog(request, campaign, CrowdForm(engine.load(campaign), posted(request)), TEMPLATE)


@gm_page
@shows_refusals
def edit_character(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    """`?field=` opens it on that field. `?back=` is the character to whose dialog it then returns."""
    game = engine.load(campaign)
    form = EditForm(game, numbered(game, number), posted(request))
    form.open_on(request.GET.get("field", ""))
    if not request.GET.get("back", "").isdecimal():
        return form_dialog(request, campaign, form, TEMPLATE)

    back = numbered(game, int(request.GET["back"][:12])).number
    if form.is_valid():
        try:
            if not form.has_changed():
                return dialogs.shown(request, campaign, game, numbered(game, back), request.GET)
            return dialogs.again(request, act(request, campaign, form.command()), back, request.GET)
        except StillWaiting:
            raise
        except Refusal as refusal:
            form.refuse(refusal)
    way_back = f"{url('character', campaign.pk, back)}?{request.GET.urlencode()}"
    context = {"campaign": campaign, "form": form, "way_back": way_back}
    return render(request, TEMPLATE, context, status=422 if form.is_bound else 200)
