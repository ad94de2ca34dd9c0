"""The parts that the pages of cases and groups share: the clock and ongoing exposures."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.models import Campaign
from patients.gm import latest
from patients.gm.board import RECENT
from patients.gm.fragments import html, values
from patients.journal import reading, words
from patients.wards import census
from rules.game import Game
from rules.time import calendar
from rules.values.fields import listed

NAMED = 4


def live_page(request: HttpRequest, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    """A whole page, or only its `live` part for a page that is open already."""
    if "HX-Request" in request.headers and "HX-History-Restore-Request" not in request.headers:
        return render(request, f"{template}#live", context)
    return render(request, template, context, status=status)


def clock(campaign: Campaign, game: Game) -> dict[str, Any]:
    found = reading.entries(campaign.pk, campaign.head + 1, RECENT)
    recent = [entry for entry in found if entry.number <= campaign.head]
    return {
        "game": game,
        "last_entry": recent[0] if recent else None,
        "now": calendar.moment(game.settings, game.time),
        "undo": recent[0].label if recent else "",
        "redo": found[0].label if len(found) > len(recent) else "",
        "latest": html("table/pieces.html#latest", latest.latest(campaign.pk, game, recent[0])) if recent else "",
    }


def exposures(campaign: Campaign, game: Game, group: str = "") -> list[dict[str, Any]]:
    return [_exposure(game, exposure) for exposure in census.exposures(campaign, group)]


def _exposure(game: Game, exposure: census.Exposure) -> dict[str, Any]:
    ailment, names = game.library.ailments[exposure.ailment].name, exposure.names
    whom = {"group": exposure.group} if exposure.group else {"patients": names}
    return {
        "ailment": ailment,
        "vector": exposure.vector,
        "group": exposure.group,
        "who": listed(names) if len(names) <= NAMED else words.count(len(names), "character"),
        # A timer in the past is that of someone on the bench.
        "next": calendar.moment(game.settings, exposure.due, game.time) if exposure.due >= game.time else "",
        "end": values({"do": "end_exposure", "ailment": ailment, "vector": exposure.vector or None, **whom}),
    }
