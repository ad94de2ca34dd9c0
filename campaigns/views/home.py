from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import deleting, live
from campaigns.access import browser_key, campaigns_of, gm_page
from campaigns.management.backups import automatic
from campaigns.models import Campaign
from campaigns.new_campaign import NewCampaignForm
from campaigns.views.common import signed_in


@login_required
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    campaigns = campaigns_of(signed_in(request)).only("name", "rules", "archived", "created").order_by("-created")
    context = {
        "playing": [campaign for campaign in campaigns if not campaign.archived],
        "archived": [campaign for campaign in campaigns if campaign.archived],
        "deleted": deleting.recoverable_by(signed_in(request)).only("name", "deleted").order_by("-deleted"),
        "days_kept": deleting.DAYS_KEPT,
        "backup_failed": signed_in(request).is_staff and bool(automatic.LastTry.read().failure),
        "form": NewCampaignForm(signed_in(request)),
    }
    return render(request, "campaigns/home.html", context)


@gm_page
@require_safe
def stream(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return live.stream(campaign.pk, campaign.revision, browser_key(request, campaign.pk))
