"""The Library's list: a tab for each shelf, narrowed by words, by kind and by danger."""

from dataclasses import dataclass

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ailments.library import search, shelves, stat_blocks
from ailments.library.layouts import layout_of
from campaigns.access import campaigns_of, gm_page
from campaigns.models import Campaign
from campaigns.views.common import signed_in
from patients import engine
from patients.page_parts.fragments import values
from patients.wording.forms.layout import Layout
from rules.commands.carrying import own_entries
from rules.game import Game
from rules.library import BaseAilment, as_fields
from rules.library.catalogue import Entries, LibraryEntry
from rules.odds import danger
from rules.values.fields import listed

PAGE = 50
RETIRED = "retired"  # the last tab, which takes entries from every shelf


@dataclass(frozen=True)
class Line:
    number: int
    entry: LibraryEntry
    layout: Layout
    kind: str
    danger: str  # "" for anything but an ailment
    running: int


@gm_page
def library(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game = engine.load(campaign)
    query = request.GET.get("q", "")
    tabs = _tabs(game, search.matching(shelves.of_game(game), query, game.rules))
    tab = _open_tab(tabs, request.GET.get("tab", ""))

    found = list(tabs[tab].items())
    kinds = sorted({stat_blocks.kind_of(entry) for _, entry in found} - {""})
    kind, level = request.GET.get("kind", ""), request.GET.get("danger", "")
    health = danger.usual_health(game)
    if kind:
        found = [(number, entry) for number, entry in found if stat_blocks.kind_of(entry) == kind]
    if level:
        found = [(number, entry) for number, entry in found if _danger(entry, game, health) == level]
    page = Paginator(found, PAGE).get_page(request.GET.get("page"))

    context = {
        "campaign": campaign,
        "layouts": shelves.layouts_offered(game),
        "query": query,
        "tabs": [(name, len(found)) for name, found in tabs.items()],
        "tab": tab,
        "mysteries": search.ready_mysteries(query),
        "kinds": kinds,
        "kind": kind,
        "levels": danger.LEVELS,
        "level": level,
        "page": page,
        "lines": _lines(campaign, game, dict(page), health),
        "has_others": campaigns_of(signed_in(request)).exclude(pk=campaign.pk).exists(),
    }
    lacking = shelves.newer_starters(game)
    if lacking:
        context["lacking"] = listed(entry.name for entry in lacking)
        context["add_them"] = values({"do": "import", "ailments": [as_fields(entry) for entry in lacking]})
    if request.headers.get("HX-Target") == "entries":
        return render(request, "library/entries.html", context)
    return render(request, "library/library.html", context)


def _tabs(game: Game, found: Entries) -> dict[str, Entries]:
    """The entries on each tab. A shelf that this table doesn't use has a tab only if the GM has added to it."""
    tabs: dict[str, Entries] = {layout.shelf: {} for layout in shelves.layouts_offered(game)}
    retired: Entries = {}
    unoffered: Entries = {}
    for number, entry in found.items():
        shelf = layout_of(entry).shelf
        if entry.retired:
            retired[number] = entry
        elif shelf in tabs:
            tabs[shelf][number] = entry
        else:
            unoffered[number] = entry
    if unoffered and own_entries(unoffered, game.rules):
        for number, entry in unoffered.items():
            tabs.setdefault(layout_of(entry).shelf, {})[number] = entry
    return tabs | {RETIRED: retired}


def _open_tab(tabs: dict[str, Entries], asked_for: str) -> str:
    """The one that was asked for, or else the first with anything on it."""
    if asked_for in tabs:
        return asked_for
    for name, found in tabs.items():
        if found:
            return name
    return "ailments"


def _lines(campaign: Campaign, game: Game, found: Entries, health: float) -> list[Line]:
    running = shelves.running_cases(campaign)
    lines = []
    for number, entry in found.items():
        level = _danger(entry, game, health)
        lines.append(Line(number, entry, layout_of(entry), stat_blocks.kind_of(entry), level, running.get(number, 0)))
    return lines


def _danger(entry: LibraryEntry, game: Game, health: float) -> str:
    if isinstance(entry, BaseAilment):
        return danger.level_of(entry, game, health)
    return ""
