"""POST /api/campaigns/ID/import: what the page would tick is saved, and what it would ask is a refusal."""

from django.http import HttpRequest, HttpResponse
from ninja import Router

from ailments import importers
from ailments.importers.reading import SHELVES
from ailments.importing import plan, trial
from ailments.importing.drafts import Draft, Namesakes, Preview
from ailments.importing.lookalikes import lookalikes
from ailments.importing.misfits import untick_misfits
from campaigns.models import Campaign
from patients import engine
from patients.api.access import gm_campaign
from patients.api.answers import answer, command_id_of
from rules.game import Game
from rules.refusal import Refusal, invalid

FILE = {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}

router = Router(tags=["Import"])


@router.post("/campaigns/{int:campaign_id}/import", openapi_extra={"requestBody": FILE})
def import_file(
    request: HttpRequest, campaign_id: int, filename: str = "paste.txt", take_current: bool = False
) -> HttpResponse:
    """Imports characters and library entries from a file's bytes or pasted text, as one command.

    With `take_current`, a character who exists gets the file's current health and counts too.
    """
    campaign = gm_campaign(request, campaign_id)
    command_id = command_id_of(request)
    reading = importers.read(request.body, filename, campaign.rules)
    game = engine.load(campaign)
    preview = Preview(take_current=take_current)
    untick_misfits(preview, preview.add(reading, game), campaign)
    if not preview.chosen:
        raise invalid(" ".join(["Nothing here can be imported.", *preview.notes[:10]]))
    for draft in preview.chosen:
        if draft.questions:
            raise _refusal_of(draft, draft.questions)

    try:
        engine.run(campaign.pk, plan.command(preview, plan.plan(preview, Namesakes(game))), command_id)
    except Refusal as refusal:
        raise _with_its_place(refusal, preview, campaign) from None
    names = {shelf: [draft.name for draft in preview.chosen if draft.shelf == shelf] for shelf in SHELVES}
    return answer(names | {"notes": _notes(preview, game)})


def _with_its_place(refusal: Refusal, preview: Preview, campaign: Campaign) -> Refusal:
    """The command knows an entry only by its name. A trial finds its draft, which knows where in the file it stands."""
    if refusal.code == "invalid":
        outcomes = trial.try_out(preview, engine.load(campaign))
        for draft in preview.chosen:
            if outcomes[draft.number].faults:
                return _refusal_of(draft, outcomes[draft.number].faults)
    return refusal


def _refusal_of(draft: Draft, faults: dict[str, str]) -> Refusal:
    where = draft.name[:120]
    if draft.entry.source:
        where += f" ({draft.entry.source.lower()})"
    return Refusal("invalid", f"{where}: {' '.join(trial.explain(draft, faults))}", faults)


def _notes(preview: Preview, before: Game) -> list[str]:
    notes = list(preview.notes)
    for number, name in lookalikes(preview, before).items():
        draft = preview.drafts[number]
        if draft.chosen:
            notes.append(f"{draft.name}: {name} has the same numbers. If they are one person, undo, and use that name.")
    for draft in preview.drafts:
        notes += [f"{draft.name}: {note}" for note in _notes_on(draft, preview.take_current)]
    return notes


def _notes_on(draft: Draft, take_current: bool) -> list[str]:
    entry = draft.entry
    if not draft.chosen and entry.asks:
        return [f"It was left out. {' '.join(entry.asks.values())} The import page asks for that."]
    if not draft.chosen and entry.extra:
        return [f"This {draft.noun} only came along, and was left out. The import page offers it."]
    if not draft.chosen:
        return []
    notes = ["It existed, and was updated."] if draft.is_update else []
    notes += draft.notes(take_current)
    if entry.fields.get("reminder") and not entry.is_whole:
        notes.append(f"Left over, and kept as its reminder, for you to apply: “{entry.fields['reminder']}”")
    return notes
