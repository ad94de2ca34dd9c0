"""The dialog with a chapter's two recaps."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import gm_page
from campaigns.models import Campaign
from patients.journal.chapters import Chapter, chapters_of
from patients.recaps import texts


@gm_page
@require_safe
def recap(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """It opens with the players' recap, and then asks for the GM's, since a long chapter takes a while to tell."""
    chapters = chapters_of(campaign)[::-1]
    chapter = _chosen(chapters, request.GET.get("chapter"))
    if "secrets" in request.GET:
        return render(request, "journal/recap.html#secrets", {"for_the_gm": texts.for_the_gm(campaign, chapter)})
    context = {
        "campaign": campaign,
        "chapters": chapters,
        "chapter": chapter,
        "for_players": texts.for_players(campaign, chapter),
    }
    return render(request, "journal/recap.html", context)


def _chosen(newest_first: list[Chapter], asked: str | None) -> Chapter:
    """The chapter asked for, or else the latest in which anything happened."""
    for chapter in newest_first:
        if str(chapter.number) == asked:
            return chapter
    for chapter in newest_first:
        if chapter.first <= chapter.last:
            return chapter
    return newest_first[0]
