"""Making a campaign from the home page."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.forms import NewCampaignForm
from campaigns.views.common import form_page, posted, signed_in
from patients import engine
from patients.gm import demo
from rules.rule_sets import RULE_SETS, USUAL


@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(posted(request))
    if not form.is_valid():
        return form_page(request, "table/new_campaign.html", {"form": form})
    return redirect(
        "dashboard", engine.create(signed_in(request), form.cleaned_data["name"], form.cleaned_data["rules"]).pk
    )


@login_required
@require_POST
def demo_campaign(request: HttpRequest) -> HttpResponse:
    rules = request.POST.get("rules", "")
    return redirect("dashboard", demo.create(signed_in(request), rules if rules in RULE_SETS else USUAL.name).pk)
