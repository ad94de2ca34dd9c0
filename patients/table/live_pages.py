"""What a GM's page needs to follow the game as the table does: its live part, and the clock."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.models import Campaign
from patients.journal import reading
from patients.page_parts.fragments import html
from patients.table import latest
from patients.table.board import RECENT
from rules.game import Game
from rules.time import calendar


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
