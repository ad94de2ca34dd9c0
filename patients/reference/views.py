from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import gm_page
from campaigns.models import Campaign
from patients.engine.store import settings_of
from patients.reference.document import rules_document
from patients.reference.own_numbers import departures, switched_off
from rules.rule_sets import RULE_SETS


def rules(request: HttpRequest) -> HttpResponse:
    """Open to all: it holds nothing of any campaign, and players have no account."""
    chosen = RULE_SETS.get(request.GET.get("set", ""))
    document = rules_document(chosen)
    context = {"document": document, "passages": [(passage, []) for passage in document.passages]}
    return render(request, "reference/rules.html", context | {"rule_sets": RULE_SETS.values(), "chosen": chosen})


@gm_page
def campaign_rules(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Only its rule set's rules, each under the campaign's own numbers for it. All of those stand at the top too."""
    chosen, settings = RULE_SETS[campaign.rules], settings_of(campaign)
    document, changed = rules_document(chosen), list(departures(settings, chosen))
    own = [*changed, *switched_off(settings, chosen)]
    passages = [
        (passage, [one for one in own if passage.anchor in one.anchors] if passage.anchor else changed)
        for passage in document.passages
    ]
    context = {"campaign": campaign, "document": document, "passages": passages, "chosen": chosen}
    return render(request, "reference/rules.html", context)
