"""Making a campaign from the home page."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.access import gm_page
from campaigns.models import Campaign
from campaigns.new_campaign import NewCampaignForm
from campaigns.views.common import form_page, posted, signed_in
from patients import engine
from patients.gm import demo, inheriting
from rules.rule_sets import RULE_SETS, USUAL


@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(signed_in(request), posted(request))
    if not form.is_valid():
        return form_page(request, "table/new_campaign.html", {"form": form})
    chosen = form.cleaned_data
    with transaction.atomic():
        campaign = engine.create(signed_in(request), chosen["name"], chosen["rules"])
        if chosen.get("earlier"):
            for left_behind in inheriting.start_from(campaign, chosen["earlier"]):
                messages.warning(request, left_behind)
        if chosen["grave_injuries"]:
            engine.run(campaign.pk, {"do": "change_settings", "settings": {"grave_injuries": chosen["grave_injuries"]}})
    return redirect("dashboard", campaign.pk)


@login_required
@require_POST
def demo_campaign(request: HttpRequest) -> HttpResponse:
    rules = request.POST.get("rules", "")
    if rules not in RULE_SETS:
        rules = USUAL.name
    campaign = demo.create(signed_in(request), rules)
    demo.offer_things_to_try(request, campaign)
    return redirect("dashboard", campaign.pk)


@gm_page
@require_POST
def close_things_to_try(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    request.session.pop(demo.SESSION_KEY, None)
    return HttpResponse()
