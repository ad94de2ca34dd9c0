"""POST /api/campaigns/ID/import: what the page would tick is saved, and what it would ask is a refusal."""

from django.http import HttpRequest, HttpResponse
from ninja import Router

from ailments import importers
from ailments.importing.drafts import Draft, Existing, add_drafts, command, explain
from patients import engine
from patients.api.access import gm_campaign
from patients.api.answers import answer
from rules.refusal import Refusal

FILE = {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}

router = Router(tags=["Import"])


@router.post("/campaigns/{int:campaign_id}/import", openapi_extra={"requestBody": FILE})
def import_file(
    request: HttpRequest, campaign_id: int, filename: str = "paste.txt", take_current: bool = False
) -> HttpResponse:
    """Imports characters and ailments from a file's bytes or pasted text, as one command.

    With `take_current`, a character who exists gets the file's current health and counts too.
    """
    campaign = gm_campaign(request, campaign_id)
    reading = importers.read(request.body, filename, campaign.rules)
    existing = Existing.in_game(engine.load(campaign, everyone=True))
    drafts: list[Draft] = []
    add_drafts(drafts, reading, existing)
    chosen = [draft for draft in drafts if draft.chosen]
    for draft in chosen:
        if faults := draft.faults(existing):
            raise Refusal("invalid", explain(draft, faults), faults)
    engine.run(campaign.pk, command(drafts, existing, take_current))
    return answer(
        {
            "characters": [draft.name for draft in chosen if draft.is_character],
            "ailments": [draft.name for draft in chosen if not draft.is_character],
            "notes": [
                *reading.notes,
                *(f"{draft.name}: {note}" for draft in drafts for note in _notes(draft, take_current)),
            ],
        }
    )


def _notes(draft: Draft, take_current: bool) -> list[str]:
    if not draft.chosen:
        return ["It only came along, and was left out. The import page offers it."]
    kept = [f"{why} The sheet keeps its value." for why in draft.entry.asks.values()]
    updated = ["It existed, and was updated."] if draft.is_update else []
    return updated + kept + (draft.entry.notes if take_current and draft.is_update else draft.notes)
