"""What an account stores, for its holder, and what every account does, for the host."""

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db.models import Count, Q, Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import quotas
from campaigns.heavy import jobs
from campaigns.management.backups import automatic
from campaigns.views.common import signed_in

ROWS_A_PAGE = 50


@login_required
@require_safe
def storage(request: HttpRequest) -> HttpResponse:
    owner = signed_in(request).pk
    owned = quotas.owned_by(owner).only("name", "archived", "deleted", "size").order_by("-size", "pk")
    context = {"page": Paginator(owned, ROWS_A_PAGE).get_page(request.GET.get("page")), "size": quotas.stored_by(owner)}
    return render(request, "accounts/storage.html", context | _limits())


@login_required
@require_safe
def accounts(request: HttpRequest) -> HttpResponse:
    """It shows nothing of what is in a campaign, not even its name."""
    if not signed_in(request).is_staff:
        raise Http404
    owned = Q(memberships__owner=True)
    users = User.objects.annotate(
        campaigns=Count("memberships", filter=owned), size=Sum("memberships__campaign__size", filter=owned, default=0)
    )
    page = Paginator(users.order_by("-size", "username"), ROWS_A_PAGE).get_page(request.GET.get("page"))
    busy = dict(jobs.running().values_list("user_id").annotate(Count("pk")))
    context = {"page": page, "rows": [(user, busy.get(user.pk, 0)) for user in page]}
    return render(request, "accounts/accounts.html", context | _limits())


@login_required
@require_safe
def backups(request: HttpRequest) -> HttpResponse:
    """The host's view of the automatic backups."""
    if not signed_in(request).is_staff:
        raise Http404
    context = {
        "is_on": settings.AUTOMATIC_BACKUPS,
        "backups": automatic.kept(),
        "folder": automatic.folder(),
        "failure": automatic.LastTry.read().failure or automatic.lack_of_room(),
    }
    return render(request, "accounts/backups.html", context)


def _limits() -> dict[str, int]:
    return {
        "most_campaigns": settings.CAMPAIGNS_PER_ACCOUNT,
        "most_size": settings.BYTES_PER_ACCOUNT,
        "most_jobs": settings.JOBS_PER_ACCOUNT,
    }
