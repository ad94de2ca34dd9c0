"""The GM's routes for a portrait."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import trigger_client_event

from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from patients.page_parts.addresses import numbered
from patients.portraits import keeping
from patients.portraits.faces import gms_face
from rules.refusal import Refusal


@gm_page
@require_safe
def picture(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    return keeping.response(campaign, number)


@gm_page
@require_http_methods(["POST"])
def change(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    """Saves or removes the portrait, and answers with its form."""
    character = numbered(engine.load(campaign), number)
    error = ""
    try:
        if "remove" in request.POST:
            keeping.remove(campaign, number)
        else:
            keeping.upload(campaign, number, request.FILES.get("portrait"))
    except Refusal as refusal:
        error = refusal.message
    face = gms_face(campaign.pk, character, keeping.versions(campaign.pk))
    context = {"face": face, "address": request.path, "error": error}
    if error:
        return render(request, "parts/portrait_form.html", context, status=422)
    return trigger_client_event(render(request, "character/portrait_changed.html", context), "changed")
