"""What a page asks while one of its requests takes long."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_http_methods

from campaigns.heavy import jobs
from campaigns.views.common import signed_in


@login_required
@require_http_methods(["GET", "POST"])
def work(request: HttpRequest) -> HttpResponse:
    """GET says how far this account's heavy request for `path` has got, and POST stops it."""
    running = jobs.of(signed_in(request).pk).filter(path=request.GET.get("path", ""))
    if request.method == "POST":
        running.update(stopping=True)
    job = running.order_by("pk").first()
    return JsonResponse({"running": bool(job), "done": job and job.done})
