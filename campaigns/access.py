"""Who may open a campaign. To anyone who is not one of its GMs, it does not exist."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRedirect

from campaigns.models import Campaign, Removal
from campaigns.tokens import digest

View = Callable[..., HttpResponseBase]


def campaigns_of(user: User) -> QuerySet[Campaign]:
    return Campaign.objects.filter(members__user=user)


def gm_key(campaign_id: int, user_id: int) -> str:
    """Names a GM's live streams, so that they can be ended when the GM leaves."""
    return f"gm:{campaign_id}:{user_id}"


def browser_key(request: HttpRequest, campaign_id: int) -> str:
    """Names those of a GM's streams that are open in this browser, so that they end when it signs out."""
    return f"{gm_key(campaign_id, request.user.pk or 0)}:{digest(request.session.session_key or '')[:16]}"


def gm_page(view: View) -> View:
    """Turns `view(request, campaign, ...)` into a view for a URL with `<int:campaign_id>`."""

    @wraps(view)
    def guarded(request: HttpRequest, campaign_id: int, **rest: Any) -> HttpResponseBase:
        if not request.user.is_authenticated:
            return _to_sign_in(request)
        try:
            campaign = campaigns_of(request.user).get(pk=campaign_id)
        except Campaign.DoesNotExist:
            return _not_theirs(request, campaign_id)
        return view(request, campaign, **rest)

    return guarded


def _not_theirs(request: HttpRequest, campaign_id: int) -> HttpResponseBase:
    asked = Campaign.objects.filter(pk=campaign_id)  # unlike a relation, this takes a number of any size
    removal = Removal.objects.filter(user_id=request.user.pk or 0, campaign__in=asked).first()
    if not removal:
        raise Http404
    return render(request, "campaigns/removed.html", {"name": removal.name}, status=404)


def _to_sign_in(request: HttpRequest) -> HttpResponseBase:
    htmx = getattr(request, "htmx", None)
    if not htmx:
        return redirect_to_login(request.get_full_path())
    # htmx would follow a redirect, and swap the sign-in page into a corner of this one.
    return HttpResponseClientRedirect(redirect_to_login(htmx.current_url_abs_path or "/").url, status=401)
