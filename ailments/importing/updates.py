"""What an update would do to its namesake."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.text import capfirst

from ailments.importers import label
from ailments.importers.sheets import FEATS
from ailments.importing import holdings
from ailments.importing.drafts import ADDED_TO, Draft, Existing
from rules.commands.characters import EditCharacter
from rules.library import Ailment, as_fields, read_ailment
from rules.refusal import Refusal
from rules.sheet import SheetRules
from rules.state import Character
from rules.values.fields import KITS
from rules.values.validation import validate

_SPOKEN = KITS | {feat: feat.replace("-", " ") for feat in FEATS}


class Change(NamedTuple):
    label: str
    old: str
    new: str


class Update(NamedTuple):
    changes: list[Change]
    kept: str  # what the sheet has and the file lacks


def own_labels(sheet: SheetRules) -> dict[str, str]:
    """The fields that games call differently."""
    labels = {"health": capfirst(sheet.health_word), "max_health": f"Max {sheet.health_word}"}
    return labels | ({"medicine_ranks": "Proficiency"} if sheet.rank_names else {})


def update_by(draft: Draft, existing: Existing) -> Update | None:
    """None if it has no namesake, or has faults that must be corrected first."""
    namesake = existing.names(draft.is_character).get(draft.entry.name)
    if not draft.updates or namesake is None:
        return None
    try:
        if isinstance(namesake, Character):
            return _of_a_character(draft, namesake, existing)
        return _of_an_ailment(draft, namesake)
    except Refusal:
        return None


def _of_a_character(draft: Draft, character: Character, existing: Existing) -> Update:
    read, new = (
        validate(EditCharacter, fields | {"do": "import"}).given()
        for fields in (draft.for_an_update, draft.merged_with(character))
    )
    kept = [one for name in ADDED_TO if name in read for one in getattr(character, name) if one not in read[name]]
    new = {name: value for name, value in new.items() if name not in existing.sheet.tracked}
    changes = _changes({name: existing.sheet.value(character, name) for name in new}, new, own_labels(existing.sheet))
    held = holdings.compared(character, draft.entry.fields, existing.remedies)
    changes += [Change(name, old or "none", now) for name, old, now in held if old != now]
    return Update(changes, _words(kept) if kept else "")


def _of_an_ailment(draft: Draft, namesake: Ailment) -> Update:
    old, new = (dict(_by_path(as_fields(one))) for one in (namesake, read_ailment(draft.entry.fields)))
    return Update(_changes(old, new, {}), "")


def _by_path(fields: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    yield from ((name, value) for name, value in fields.items() if name not in ("stages", "effect", "repeat"))
    for part in ("effect", "repeat"):
        yield from ((f"{part}.{name}", value) for name, value in (fields.get(part) or {}).items())
    for index, stage in enumerate(fields.get("stages", [])):
        yield from ((f"stages.{index}.{name}", value) for name, value in stage.items())


def _changes(old: dict[str, Any], new: dict[str, Any], labels: dict[str, str]) -> list[Change]:
    paths = (path for path in old | new if path in old.keys() & new.keys() or old.get(path) or new.get(path))
    changes = (Change(labels.get(path) or label(path), _words(old.get(path)), _words(new.get(path))) for path in paths)
    return [change for change in changes if change.old != change.new]


def _words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict) and not any(value.values()):
        value = list(value)  # resistances with no numbers
    if isinstance(value, dict):
        value = [f"{name} {_words(part)}" for name, part in value.items() if part is not None]
    if isinstance(value, list):
        value = ", ".join(map(_words, value))
    return "none" if value in (None, "") else _SPOKEN.get(str(value), str(value))
