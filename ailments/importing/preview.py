"""What the page says about each draft before it is saved."""

from collections import Counter
from dataclasses import dataclass, field

from ailments.importers.leftovers import NOT_KEPT
from ailments.importers.reading import SHELVES
from ailments.importing import sheet_words, trial
from ailments.importing.drafts import Draft, Preview
from ailments.importing.trial import Outcome
from rules.rule_set import RuleSet
from rules.values import vectors
from rules.values.fields import listed

MOST_NAMED = 3
# Notes that say what the card itself shows.
SHOWN_ANYWAY = ("Left over, and kept as its description", "Part of stage")


@dataclass
class Card:
    draft: Draft
    outcome: Outcome
    faults: list[str]
    facts: list[tuple[str, str]] = field(default_factory=list)  # of a character
    spread: str = ""  # whether a pool ailment goes from one person to another
    reminders: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    left_over: list[str] = field(default_factory=list)  # folded away, since it is seldom a rule


def cards(preview: Preview, outcomes: dict[int, Outcome], rules: RuleSet) -> list[Card]:
    return [_card(draft, outcomes[draft.number], rules, preview.take_current) for draft in preview.drafts]


def _card(draft: Draft, outcome: Outcome, rules: RuleSet, take_current: bool) -> Card:
    card = Card(draft, outcome, trial.explain(draft, outcome.faults))
    if draft.is_character:
        card.facts = sheet_words.facts(draft.entry.fields, rules.sheet, is_new=not draft.is_update)
    elif draft.shelf == "ailments" and outcome.entry:
        card.reminders = _reminders(outcome.entry)
        if draft.entry.form == "pool":
            card.spread = vectors.spread_in_words(outcome.entry.vectors, outcome.entry.spreads)
    for note in draft.notes(take_current):
        if note.startswith(NOT_KEPT):
            card.left_over.append(note.removeprefix(f"{NOT_KEPT}: "))
        elif not note.startswith(SHOWN_ANYWAY):
            card.warnings.append(note)
    return card


def _reminders(ailment: object) -> list[str]:
    reminders = [getattr(ailment, "reminder", "")]
    for number, stage in enumerate(getattr(ailment, "stages", ()), 1):
        if stage.text:
            reminders.append(f"Stage {number}: {stage.text}")
    return list(filter(None, reminders))


def summary(drafts: list[Draft]) -> str:
    """A few by name, and many by number."""
    if len(drafts) <= MOST_NAMED:
        return listed(dict.fromkeys(draft.name for draft in drafts))
    parts = []
    for shelf, count in Counter(draft.shelf for draft in drafts).items():
        parts.append(f"1 {SHELVES[shelf]}" if count == 1 else f"{count:,} {shelf}")
    return listed(parts)
