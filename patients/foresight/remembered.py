"""Keeping a forecast's page, so that reopening it costs next to nothing until the table changes."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from hashlib import sha256
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse

from campaigns.models import Campaign

KEPT_FOR = 3600  # seconds


def remembered(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a view whose answer to a GET depends only on the game and the address. It goes under `@gm_page`."""

    @wraps(view)
    def remembering(request: HttpRequest, campaign: Campaign, **named: Any) -> HttpResponse:
        if request.method != "GET":
            return view(request, campaign, **named)
        page = cache.get(_key(request, campaign))
        if page is not None:
            return HttpResponse(page)
        response = view(request, campaign, **named)
        # Loading the game brings the campaign's revision up to date, so the key is made afresh.
        if response.status_code == 200:
            with suppress(OSError):  # a full disk must not break the page
                cache.set(_key(request, campaign), response.content, KEPT_FOR)
        return response

    return remembering


def _key(request: HttpRequest, campaign: Campaign) -> str:
    about = (campaign.pk, campaign.seed, campaign.created, campaign.revision, request.get_full_path())
    return "foresight:" + sha256(repr(about).encode()).hexdigest()
