"""A pack's entries that don't fit the campaign's rule set. Each is named with the reason, and the rest come in."""

from ailments.importing import trial
from ailments.importing.drafts import Draft, Preview
from campaigns.models import Campaign
from patients import engine

MOST_ROUNDS = 10  # leaving out an ailment strands those that name it, and so on


def untick_misfits(preview: Preview, new_drafts: list[Draft], campaign: Campaign) -> None:
    for _ in range(MOST_ROUNDS):
        from_packs = [draft for draft in new_drafts if draft.entry.is_whole and draft.chosen]
        if not from_packs:
            return
        outcomes = trial.try_out(preview, engine.load(campaign))
        misfits = [draft for draft in from_packs if outcomes[draft.number].faults]
        if not misfits:
            return
        for draft in misfits:
            draft.chosen = False
            reason = " ".join(trial.explain(draft, outcomes[draft.number].faults))
            preview.notes.append(f"Left out: {draft.name}, which doesn't fit this campaign. {reason}")
