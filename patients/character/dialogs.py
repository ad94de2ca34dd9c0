"""One character's dialog, with its three tabs: Treat, Sheet and Prognosis."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from campaigns.access import gm_page
from campaigns.models import Campaign
from campaigns.views.common import posted
from patients import engine
from patients.acting import act, form_dialog, posted_command, shows_refusals
from patients.character import kit, sheet_tab, treating
from patients.character.ailment_forms import LoreForm
from patients.page_parts.addresses import numbered
from patients.page_parts.fragments import url
from patients.portraits import faces, keeping
from patients.table import rows
from rules.body import illness
from rules.game import Game
from rules.state import Character

TABS = {"treat": "Treat", "sheet": "Sheet", "prognosis": "Prognosis"}


@gm_page
def character(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    """It opens on their treatments. A Lore check and any remedy of the library are reached from there."""
    game = engine.load(campaign)
    patient = numbered(game, number)
    if "folded" in request.GET:
        return render(request, "table/treatments.html#folded", treating.context(campaign, game, patient, request.GET))
    if request.GET.get("tab") == "lore" and LoreForm.is_offered(game, patient):
        context = _heading(campaign, game, patient)
        context |= {"tab": "treat", "body": "table/fields.html"}
        form = LoreForm(game, patient.name, posted(request))
        return form_dialog(request, form=form, template="table/character.html", **context)
    return shown(request, campaign, game, patient, request.GET)


@gm_page
@require_POST
@shows_refusals
def equip(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    """Gives a healer what they lacked, and shows this patient's treatments again."""
    numbered(engine.load(campaign), number)
    return again(request, act(request, campaign, posted_command(request.POST)), number, request.GET)


def shown(request: HttpRequest, campaign: Campaign, game: Game, patient: Character, asked: QueryDict) -> HttpResponse:
    context = _heading(campaign, game, patient)
    match asked.get("tab"):
        case "sheet":
            context |= {"tab": "sheet", "body": "character/sheet_tab.html"}
            context |= sheet_tab.context(campaign, game, patient) | kit.context(game, patient)
        case "prognosis":
            context |= {"tab": "prognosis", "body": "character/prognosis_tab.html"}
        case "remedy":
            context |= {"tab": "treat", "body": "table/any_remedy.html"}
            context |= treating.any_remedy(game, patient, asked.get("remedy", ""))
        case _:
            context |= {"tab": "treat", "body": "table/treatments.html"}
            context |= treating.context(campaign, game, patient, asked)
    return render(request, "table/character.html", context)


def again(request: HttpRequest, outcome: engine.Outcome, number: int, asked: QueryDict) -> HttpResponse:
    """The dialog stays open after a command, and the page behind it catches up."""
    response = shown(request, outcome.campaign, outcome.game, numbered(outcome.game, number), asked)
    response["X-Revision"] = outcome.campaign.revision
    trigger_client_event(response, "announce", {"value": outcome.label})
    return trigger_client_event(response, "changed")


def _heading(campaign: Campaign, game: Game, patient: Character) -> dict[str, Any]:
    address = url("character", campaign.pk, patient.number)
    return {
        "campaign": campaign,
        "character": patient,
        "address": address,
        "rules": game.rules,
        "row": rows.row(campaign.pk, game, patient),
        "face": faces.gms_face(campaign.pk, patient, keeping.versions(campaign.pk)),
        "symptoms": illness.all_symptoms(game, patient.cases),
        "tabs": [(name, label, f"{address}?tab={name}") for name, label in TABS.items()],
    }
