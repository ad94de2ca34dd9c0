"""The journal's pages."""

from typing import Any

import msgspec
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from patients.engine.store import settings_of
from patients.journal import reading
from patients.journal.summary import of_entries
from rules.settings import Settings
from rules.time import calendar

ENTRIES_A_PAGE = 30
LINES_AN_ENTRY = 12
EVENTS_A_PAGE = 200


@gm_page
@require_safe
def journal(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game = engine.load(campaign)
    character, last = _number(request, "character"), min(campaign.head, _number(request, "from") or campaign.head)
    if character:
        found = reading.entries_about(campaign.pk, character, last, ENTRIES_A_PAGE + 1)
    else:
        found = reading.entries(campaign.pk, last, ENTRIES_A_PAGE + 1)
    days = reading.by_day(game.settings, found[:ENTRIES_A_PAGE])
    chosen = game.cast.get(character) if character else None
    context = {
        "campaign": campaign,
        "days": [(day, [_shown(game.settings, entry, bool(character)) for entry in same]) for day, same in days],
        "characters": game.cast.principals() + ([chosen] if chosen and chosen.crowd else []),
        "character": character,
        "older": found[-1].number if len(found) > ENTRIES_A_PAGE else None,
        "is_newest": last == campaign.head,
    }
    return render(request, "journal/journal.html", context)


@gm_page
@require_safe
def entry(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    """Everything that one command did, in a dialog."""
    if not 0 < number <= campaign.head or not (found := reading.entries(campaign.pk, number, 1)):
        raise Http404
    settings, events = settings_of(campaign), reading.all_events(campaign.pk, number, _number(request, "character"))
    page = Paginator(events, EVENTS_A_PAGE).get_page(request.GET.get("page"))
    lines = [(calendar.moment(settings, line.time), line) for line in reading.lines_of(page)]
    return render(request, "journal/entry.html", {"entry": found[0], "lines": lines, "page": page})


def _shown(settings: Settings, entry: reading.Stored, filtered: bool) -> dict[str, Any]:
    events = msgspec.json.decode(entry.events)
    lines = reading.lines_of(events[:LINES_AN_ENTRY])
    more = (len(events) if filtered else entry.event_count) - len(lines)
    return {
        "number": entry.number,
        "label": entry.label,
        "time": calendar.time_of_day(settings, entry.ended),
        "summary": of_entries([entry.summary], settings, entry.ended) if more and not filtered else [],
        "lines": [
            (calendar.moment(settings, line.time, entry.ended) if line.time != entry.ended else "", line)
            for line in lines
        ],
        "more": more,
    }


def _number(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None
