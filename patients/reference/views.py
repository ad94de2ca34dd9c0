"""The Rules page: one for anyone, and one for each campaign with its own numbers."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import gm_page
from campaigns.models import Campaign
from patients.engine.store import settings_of
from patients.reference.document import rules_document
from patients.reference.own_numbers import changed_settings, switched_off
from rules.rule_sets import RULE_SETS


def rules(request: HttpRequest) -> HttpResponse:
    """Open to all: it holds nothing of any campaign, and players have no account."""
    chosen = RULE_SETS.get(request.GET.get("set", ""))
    document = rules_document(chosen)
    context = {
        "document": document,
        "passages": [(passage, []) for passage in document.passages],
        "rule_sets": RULE_SETS.values(),
        "chosen": chosen,
    }
    return render(request, "reference/rules.html", context)


@gm_page
def campaign_rules(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Only its rule set's rules, each under the campaign's own numbers for it. All of those stand at the top too."""
    chosen = RULE_SETS[campaign.rules]
    settings = settings_of(campaign)
    document = rules_document(chosen)
    changed = changed_settings(settings, chosen)
    departures = changed + switched_off(settings, chosen)

    opening, *others = document.passages
    passages = [(opening, changed)]
    for passage in others:
        passages.append((passage, [departure for departure in departures if passage.anchor in departure.anchors]))
    context = {"campaign": campaign, "document": document, "passages": passages, "chosen": chosen}
    return render(request, "reference/rules.html", context)
