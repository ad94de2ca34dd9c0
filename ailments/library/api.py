"""GET /api/campaigns/ID/pack."""

from django.http import HttpRequest, HttpResponse
from ninja import Router

from ailments.library import packs, shelves
from patients.api.access import gm_campaign
from rules.library.catalogue import Entries, LibraryEntry
from rules.refusal import invalid
from rules.rule_sets import RULE_SETS
from rules.values.names import name_key

NAMES = {"name": "name", "in": "query", "schema": {"type": "array", "items": {"type": "string"}}}

router = Router(tags=["Import"])


@router.get("/campaigns/{int:campaign_id}/pack", openapi_extra={"parameters": [NAMES]})
def pack(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The named library entries, and any that they name, as a pack that `import` takes.

    With no `name`, it holds every entry that the GM added or changed.
    """
    campaign = gm_campaign(request, campaign_id)
    rules = RULE_SETS[campaign.rules]
    held = shelves.read(campaign)
    names = request.GET.getlist("name")
    if names:
        chosen = _named(held, names)
    else:
        chosen = packs.in_use_and_own(held, rules)
    return HttpResponse(packs.write(chosen, held, rules), "application/json")


def _named(held: Entries, names: list[str]) -> list[LibraryEntry]:
    """A name that is on several shelves, as a creature's and its venom's may be, gives them all."""
    wanted = {name_key(name) for name in names}
    chosen = [entry for entry in held.values() if name_key(entry.name) in wanted]
    found = {name_key(entry.name) for entry in chosen}
    for name in names:
        if name_key(name) not in found:
            raise invalid(f"The library has no entry called “{name[:120]}”.", "name")
    return chosen
