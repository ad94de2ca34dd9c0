"""What an owner can do with a campaign that they have deleted."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaigns import deleting
from campaigns.views.common import signed_in


@login_required
@require_POST
def bring_back(request: HttpRequest, campaign_id: int) -> HttpResponse:
    if not deleting.bring_back(signed_in(request), campaign_id):
        raise Http404
    messages.success(request, "The campaign is back, and its players' links work again.")
    return redirect("home")


@login_required
@require_POST
def erase(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = get_object_or_404(deleting.recoverable_by(signed_in(request)), pk=campaign_id)
    deleting.erase(campaign)
    messages.success(request, f"{campaign.name} is erased.")
    return redirect("home")
