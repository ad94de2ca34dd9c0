"""The lists: this campaign's library, and what can be copied from the GM's others."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ailments.library import shelves
from ailments.library.layouts import layout_of, layouts_in
from campaigns.access import campaigns_of, gm_page
from campaigns.models import Campaign
from campaigns.views.common import signed_in
from patients.page_parts.fragments import values
from patients.wording.stat_blocks import Shelved
from rules.library import as_fields
from rules.library.starters import FIRST_REMEDY
from rules.rule_sets import RULE_SETS
from rules.values.fields import listed

PAGE = 50


@gm_page
def library(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    query, rules = request.GET.get("q", "")[:200], RULE_SETS[campaign.rules]
    layouts, running = layouts_in(rules), shelves.running_cases(campaign)
    names = [*(layout.shelf for layout in layouts.values()), "retired"]
    tabs: dict[str, list[tuple[int, Shelved, int]]] = {name: [] for name in names}
    held = shelves.read(campaign)
    for number, entry in shelves.search(held, query, rules):
        tabs["retired" if entry.retired else layout_of(entry).shelf].append((number, entry, running.get(number, 0)))
    if (tab := request.GET.get("tab", "")) not in tabs:
        tab = next((name for name, found in tabs.items() if found), "ailments")
    context = {
        "campaign": campaign,
        "layouts": layouts.values(),
        "query": query,
        "tabs": tabs.items(),
        "tab": tab,
        "page": Paginator(tabs[tab], PAGE).get_page(request.GET.get("page")),
        "has_others": campaigns_of(signed_in(request)).exclude(pk=campaign.pk).exists(),
    }
    if lacking := shelves.newer_starters(held, rules):
        add_them = values({"do": "import", "ailments": [as_fields(entry) for entry in lacking]})
        context |= {"lacking": listed(entry.name for entry in lacking), "add_them": add_them}
    return render(request, "library/library.html" + _partial(request, "entries"), context)


@gm_page
def elsewhere(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Another campaign's entries that this rule set can run, less those that this library already has."""
    others = list(campaigns_of(signed_in(request)).exclude(pk=campaign.pk).order_by("archived", "-created"))
    source = next((one for one in others if str(one.pk) == request.GET.get("source")), others[0] if others else None)
    rules = RULE_SETS[campaign.rules]
    layouts = layouts_in(rules)
    held = {(type(entry), entry.name): as_fields(entry) for entry in shelves.read(campaign).values()}
    query = request.GET.get("q", "")[:200]
    found = [
        (number, entry)
        for number, entry in (shelves.search(shelves.read(source), query, rules) if source else ())
        if layout_of(entry).name in layouts and as_fields(entry) != held.get((type(entry), entry.name))
    ]
    found.sort(key=lambda pair: pair[0] >= FIRST_REMEDY)  # the GM's own work before another game's starting remedies
    context = {"campaign": campaign, "others": others, "source": source, "query": query}
    context |= {"found": found[:PAGE], "more": len(found[PAGE:])}
    return render(request, "library/elsewhere.html" + _partial(request, "found"), context)


def _partial(request: HttpRequest, name: str) -> str:
    return f"#{name}" if request.headers.get("HX-Target") == name else ""
