"""What the page says about each draft before it is saved."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django import forms
from django.template.defaultfilters import pluralize

from ailments.importers import label
from ailments.importers.vocabulary import VALUED
from ailments.importing import controls, holdings, simple, stages
from ailments.importing.drafts import Draft, Existing
from ailments.importing.forms import DraftForm
from ailments.importing.updates import Update, own_labels, update_by
from rules.rule_set import RuleSet
from rules.sheet import PARTY
from rules.values import effort, vectors
from rules.values.fields import listed

MOST_NAMED = 3
BONUSES = ("medicine_bonus", "lore_bonus", "fortitude", "reflex", "will", "constitution")


@dataclass
class Row:
    draft: Draft
    form: DraftForm
    facts: list[tuple[str, str]]
    stages: list[dict[str, Any]]
    all_shown: bool
    update: Update | None
    spread: str


def faults_of(drafts: list[Draft], existing: Existing) -> list[dict[str, str]]:
    """For each draft, what stands in the way of saving those that are chosen."""
    found, seen = [], set()
    for draft in drafts:
        if not draft.renamed and not draft.exists(existing):
            draft.updates = ""
        faults = stages.query_words(draft) | draft.faults(existing) if draft.chosen else {}
        if draft.chosen and draft.key in seen:
            faults["name"] = "Another entry of this import has this name."
        elif draft.chosen and draft.exists(existing) and not draft.is_update:
            faults["name"] = "This name is taken."
            if not draft.renamed:
                draft.offer_update(existing)
                faults["name"] += " Update that one, or choose another name."
        if draft.renamed and "name" in faults:
            faults["other_name"] = faults.pop("name")
        if draft.chosen:
            seen.add(draft.key)
        found.append(faults)
    return found


def row(draft: Draft, place: int, rules: RuleSet, faults: dict[str, str], existing: Existing) -> Row:
    """A field that is asked for or at fault is opened."""
    effort.spend(20)
    paths = controls.paths(draft.entry, draft.is_character, rules)
    # A fault inside a field, as in "conditions.sickened", belongs to that field.
    faults = {next((p for p in paths if f"{path}.".startswith(f"{p}.")), path): why for path, why in faults.items()}
    wanted = {*draft.shown, *draft.entry.asks, *faults}
    draft.shown = [path for path in paths if path in wanted]
    form = DraftForm.showing(draft, place, faults)
    labels = own_labels(rules.sheet)
    for path in labels.keys() & form.fields.keys():
        form.fields[path].label = labels[path]
    if rules.sheet.rank_names and "medicine_ranks" in form.fields:
        form.fields["medicine_ranks"].help_text = "0 untrained to 4 legendary"
    if isinstance(save := form.fields.get("save"), forms.ChoiceField):
        save.choices = [("", "Choose…"), *((name, name.capitalize()) for name in rules.sheet.saves)]
    own = (path for path in paths if "." not in path and path != "name")
    facts = [(labels.get(path) or label(path), words) for path in own if (words := _in_words(draft, path, rules))]
    fields = draft.entry.fields
    facts += [(label(name), show(fields[name])) for name, show in holdings.IN_WORDS.items() if fields.get(name)]
    facts += simple.facts(fields)
    if draft.is_character and not (draft.is_update or fields.get("npc") or fields.get("groups")):
        facts.append((label("groups"), PARTY))
    spread = vectors.spread_in_words(fields.get("vectors", []), fields.get("spreads")) if "vectors" in paths else ""
    in_words = [_stage(stage) for stage in fields.get("stages", [])]
    return Row(draft, form, facts, in_words, draft.shown == paths, update_by(draft, existing), spread)


def summary(drafts: list[Draft]) -> str:
    """A few by name, and many by number."""
    if len(drafts) <= MOST_NAMED:
        return listed(draft.name for draft in drafts)
    counts = Counter("character" if draft.is_character else "ailment" for draft in drafts)
    return listed(f"{count:,} {kind}{pluralize(count)}" for kind, count in counts.items())


def _in_words(draft: Draft, path: str, rules: RuleSet) -> str:
    value = draft.entry.fields.get(path)
    if path in draft.entry.current and path != "health" and not value:
        return ""
    if isinstance(value, bool):
        return "yes" if value else ""
    if path in BONUSES and isinstance(value, int):
        return f"{value:+}"
    if path == "medicine_ranks" and isinstance(value, int) and 0 <= value < len(rules.sheet.rank_names):
        return rules.sheet.rank_names[value]
    words = str(controls.shown(draft.entry, path))
    return words.replace("-", " ") if path == "feats" else words.capitalize() if path == "save" else words


def _stage(stage: dict[str, Any]) -> dict[str, Any]:
    effects = [f"{stages.damage_in_words(stage)} damage"] if stage.get("damage") else []
    effects += [f"{dice} persistent {kind}" for kind, dice in stage.get("persistent", {}).items()]
    effects += [
        f"{name} {value or 1}" if value not in (1, None) or name in VALUED else name
        for name, value in stage["conditions"].items()
    ]
    effects += ["death"] if stage["kills"] else []
    return {"effects": effects, "duration": stage.get("duration"), "text": stage.get("text")}
