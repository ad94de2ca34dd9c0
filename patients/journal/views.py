"""The journal's pages."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from patients.engine.store import settings_of
from patients.journal import pages, reading, search
from patients.journal.chapters import chapters_of
from rules.time import calendar

EVENTS_A_PAGE = 200


@gm_page
@require_safe
def journal(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """A page of the journal: all of it, one character's part, or what a search finds."""
    game = engine.load(campaign)
    character = _number(request, "character")
    last = min(campaign.head, _number(request, "from") or campaign.head)
    query = request.GET.get("q", "")[: search.LONGEST_QUERY]
    chapters = chapters_of(campaign)

    # A member of a crowd is listed only while they are the one chosen.
    characters = game.cast.principals()
    chosen = game.cast.get(character) if character else None
    if chosen and chosen.crowd:
        characters.append(chosen)

    terms = search.terms_of(query, characters)
    if terms:
        page = pages.matching(campaign, game.settings, terms, character, last)
    elif character:
        page = pages.about(campaign, game.settings, character, last)
    else:
        page = pages.whole(campaign, game.settings, chapters, last)
    context = {
        "campaign": campaign,
        "page": page,
        "query": query,
        "is_search": bool(terms),
        "chapters": chapters[::-1],
        "characters": characters,
        "character": character,
        "is_newest": last == campaign.head,
    }
    return render(request, "journal/journal.html", context)


@gm_page
@require_safe
def entry(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    """Everything that one command did, in a dialog."""
    if not 0 < number <= campaign.head:
        raise Http404
    found = reading.entries(campaign.pk, number, 1)
    if not found:
        raise Http404
    settings = settings_of(campaign)
    events = reading.all_events(campaign.pk, number, _number(request, "character"))
    page = Paginator(events, EVENTS_A_PAGE).get_page(request.GET.get("page"))
    lines = [(calendar.moment(settings, line.time), line) for line in reading.lines_of(page)]
    return render(request, "journal/entry.html", {"entry": found[0], "lines": lines, "page": page})


def _number(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name, "")
    if text.isascii() and text.isdigit() and len(text) < 10:
        return int(text)
    return None
