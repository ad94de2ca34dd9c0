"""The dialog with a chapter's two recaps."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import gm_page
from campaigns.models import Campaign
from patients.journal.chapters import chapters_of
from patients.recaps import texts


@gm_page
@require_safe
def recap(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Of the chapter asked for, or else the latest in which anything happened."""
    chapters = chapters_of(campaign)[::-1]
    asked = [one for one in chapters if str(one.number) == request.GET.get("chapter")]
    chapter = (asked or [one for one in chapters if one.first <= one.last] or chapters)[0]
    context = {
        "campaign": campaign,
        "chapters": chapters,
        "chapter": chapter,
        "for_players": texts.for_players(campaign, chapter),
        "for_the_gm": texts.for_the_gm(campaign, chapter),
    }
    return render(request, "journal/recap.html", context)
