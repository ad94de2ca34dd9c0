"""What a GM's page needs to follow the game as the table does: its live part, and the clock."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.models import Campaign
from patients.table import history, latest
from rules.game import Game
from rules.time import calendar


def live_page(request: HttpRequest, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    """A whole page, or only its `live` part for a page that is open already."""
    if "HX-Request" in request.headers and "HX-History-Restore-Request" not in request.headers:
        return render(request, f"{template}#live", context)
    return render(request, template, context, status=status)


def clock(campaign: Campaign, game: Game) -> dict[str, Any]:
    """The context for a clock bar with Undo and Redo, and for Just now."""
    past = history.read(campaign)
    return {
        "game": game,
        "last_entry": past.last,
        "now": calendar.moment(game.settings, game.time),
        "undo": past.undo,
        "redo": past.redo,
        "latest": latest.render(campaign.pk, game, past, latest.events_of(campaign.pk, past.last)),
    }
