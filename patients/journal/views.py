"""The journal's pages."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from patients.engine.store import settings_of
from patients.journal import leaves, reading, search
from patients.journal.chapters import chapters_of
from rules.time import calendar

EVENTS_A_PAGE = 200


@gm_page
@require_safe
def journal(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game = engine.load(campaign)
    character, last = _number(request, "character"), min(campaign.head, _number(request, "from") or campaign.head)
    query, chapters = request.GET.get("q", "")[: search.LONGEST_QUERY], chapters_of(campaign)
    chosen = game.cast.get(character) if character else None
    if terms := search.terms_of(query):
        leaf = leaves.matching(campaign, game.settings, terms + search.terms_of(chosen.name if chosen else ""), last)
    elif character:
        leaf = leaves.about(campaign, game.settings, character, last)
    else:
        leaf = leaves.whole(campaign, game.settings, chapters, last)
    context = {
        "campaign": campaign,
        "leaf": leaf,
        "query": query,
        "is_search": bool(terms),
        "chapters": chapters[::-1],
        "characters": game.cast.principals() + ([chosen] if chosen and chosen.crowd else []),
        "character": character,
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


def _number(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None
