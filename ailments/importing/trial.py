"""Trying an import on a game that won't be saved, to see what it would refuse and what it would change.

It takes the steps of the import command itself, so the preview can't differ from what Import then does.
"""

from dataclasses import dataclass, field
from typing import Any

from ailments.importers.reading import label
from ailments.importing import differences
from ailments.importing.differences import Difference
from ailments.importing.drafts import Draft, Namesakes, Preview
from ailments.importing.lookalikes import lookalikes
from ailments.importing.plan import Fields, plan
from rules.commands.imported_sheets import put_character
from rules.commands.importing import LIBRARY_SHELVES
from rules.game import Game
from rules.refusal import Refusal
from rules.values import effort
from rules.values.names import name_key

ORDER = (*LIBRARY_SHELVES, "characters")
WHOLE_ENTRY = ""  # in place of a field, for a fault that is no one field's


@dataclass
class Outcome:
    faults: dict[str, str] = field(default_factory=dict)  # by field
    entry: Any = None  # a library entry, as it would be stored
    differences: list[Difference] = field(default_factory=list)  # from its namesake
    lookalike: str = ""  # the name of a character who may be the same person

    def refuse(self, refusal: Refusal) -> None:
        self.faults = (refusal.fields or {WHOLE_ENTRY: refusal.message}) | self.faults


def try_out(preview: Preview, game: Game) -> dict[int, Outcome]:
    """By the number of each draft. This changes `game`, and offers an update to a draft whose name is newly taken."""
    effort.spend(20 * len(preview.drafts))
    namesakes = Namesakes(game)
    namesakes.expect_characters(sum(draft.is_character for draft in preview.drafts))
    outcomes = {draft.number: Outcome() for draft in preview.drafts}
    _check_names(preview, namesakes, outcomes)
    for number, name in lookalikes(preview, game).items():
        outcomes[number].lookalike = name
    planned = plan(preview, namesakes)

    # Those that aren't ticked are shown too, but come last, so that no ticked one can lean on them.
    unticked = [draft for draft in preview.drafts if not draft.chosen]
    for drafts in (preview.chosen, unticked):
        for draft in sorted(drafts, key=lambda draft: ORDER.index(draft.shelf)):
            _try(draft, planned[draft.number], namesakes, preview.take_current, outcomes[draft.number])
        for draft in drafts:
            if draft.shelf == "ailments" and outcomes[draft.number].entry:
                _check_references(draft, namesakes, outcomes[draft.number])
    return outcomes


def _check_names(preview: Preview, namesakes: Namesakes, outcomes: dict[int, Outcome]) -> None:
    seen = set()
    for draft in preview.drafts:
        is_taken = bool(namesakes.find(draft.shelf, draft.name))
        key = (draft.shelf, name_key(draft.name))
        if not is_taken and not draft.renamed:
            draft.updates = ""
        if draft.chosen and key in seen:
            outcomes[draft.number].faults["name"] = "Another entry of this import has this name."
        elif is_taken and draft.renamed:
            outcomes[draft.number].faults["name"] = "This name is taken."
        elif is_taken and not draft.is_update:
            namesakes.offer_update(draft)
            outcomes[draft.number].faults["name"] = "This name is taken. Update that one, or choose another name."
        if draft.chosen:
            seen.add(key)


def _try(draft: Draft, fields: Fields, namesakes: Namesakes, take_current: bool, outcome: Outcome) -> None:
    game = namesakes.game
    outcome.faults |= draft.questions
    if "name" in outcome.faults and not draft.is_update:
        return
    before = None
    if draft.is_update:
        before = differences.in_words(game, namesakes.find(draft.shelf, draft.name))
    try:
        if draft.is_character:
            put_character(game, fields, take_current)
        else:
            namesakes.shelver.put(draft.shelf, fields)
            outcome.entry = namesakes.find(draft.shelf, draft.name)
    except Refusal as refusal:
        outcome.refuse(refusal)
        return
    if before is not None:
        after = differences.in_words(game, namesakes.find(draft.shelf, draft.name))
        outcome.differences = differences.between(before, after)


def _check_references(draft: Draft, namesakes: Namesakes, outcome: Outcome) -> None:
    try:
        namesakes.shelver.check_ailment(draft.name)
    except Refusal as refusal:
        outcome.refuse(refusal)


def explain(draft: Draft, faults: dict[str, str]) -> list[str]:
    """Each fault as a sentence. A question names its field itself."""
    sentences = []
    for path, why in faults.items():
        if path == WHOLE_ENTRY or path in draft.entry.asks:
            sentences.append(why)
        else:
            sentences.append(f"{label(path)}: {why}")
    return sentences
