"""The fields that each draft is to be saved with, and the one command that saves them."""

from copy import deepcopy
from typing import Any

from ailments.importers.reading import SHELVES
from ailments.importing.drafts import Draft, Namesakes, Preview
from rules.library import as_fields, references
from rules.values.names import name_key

Fields = dict[str, Any]

# A text that has no repeated save says that there is none. Of any other field, it says nothing by leaving it out.
ALWAYS_FROM_THE_FILE = ("effect", "repeat")
DEFENCES = ("resistances", "weaknesses", "immunities")


def plan(preview: Preview, namesakes: Namesakes) -> dict[int, Fields]:
    """By the number of each draft, ticked or not."""
    ailments = Ailments(preview, namesakes)
    planned = {}
    for draft in preview.drafts:
        if draft.is_character:
            fields = _sheet(draft, preview.take_current)
        else:
            fields = library_fields(draft, namesakes)
            ailments.follow_references(draft, fields)
        planned[draft.number] = fields | {"name": draft.name}
    return planned


def command(preview: Preview, planned: dict[int, Fields]) -> Fields:
    fields: Fields = {"do": "import", "take_current": preview.take_current}
    for shelf in SHELVES:
        fields[shelf] = [planned[draft.number] for draft in preview.chosen if draft.shelf == shelf]
    return fields


def _sheet(draft: Draft, take_current: bool) -> Fields:
    """An update never takes what was only guessed, and takes what play changes only if it is asked to."""
    entry = draft.entry
    if not draft.is_update:
        return entry.fields
    fields = deepcopy(entry.fields)
    passed_over = list(entry.assumed)
    if not take_current:
        passed_over += ["health", *entry.current]
    elif "health" in entry.current:
        fields.setdefault("health", fields.get("max_health"))  # someone unhurt has no `health`
    for path in passed_over:
        name, _, part = path.partition(".")
        if part:
            fields.get(name, {}).pop(part, None)
        else:
            fields.pop(name, None)
    return fields


def library_fields(draft: Draft, namesakes: Namesakes) -> Fields:
    """An update keeps what the GM gave its namesake and the file is silent on, such as clues and symptoms."""
    entry = draft.entry
    fields = deepcopy(entry.fields)
    namesake = namesakes.find(draft.shelf, draft.name)
    if not namesake or not draft.is_update or entry.is_whole:
        return fields
    if namesakes.is_of_another_form(draft):
        return fields

    old = as_fields(namesake)
    for name, value in old.items():
        is_unsaid = fields.get(name) in (None, "", []) or name in entry.assumed
        if is_unsaid and name not in ALWAYS_FROM_THE_FILE and name not in entry.asks and name != "retired":
            fields[name] = value
        elif name in DEFENCES:
            fields[name] = _with_old_types(fields[name], value)
    for stage, old_stage in zip(fields.get("stages", []), old.get("stages", []), strict=False):
        stage.setdefault("symptoms", old_stage.get("symptoms"))
    return fields


def _with_old_types(new: list[str] | dict[str, int], old: list[str] | dict[str, int]) -> list[str] | dict[str, int]:
    if isinstance(new, dict) and isinstance(old, dict):
        return old | new
    return [*old, *new]


class Ailments:
    """The ailments that a draft can name: those of its own file, whatever they are called now, and the library's."""

    def __init__(self, preview: Preview, namesakes: Namesakes) -> None:
        self._namesakes = namesakes
        self._by_family: dict[tuple[str, str], Draft] = {}
        self._chosen: set[str] = set()
        for draft in preview.drafts:
            if draft.shelf != "ailments":
                continue
            self._by_family[draft.entry.family, name_key(draft.read_as)] = draft
            if draft.chosen:
                self._chosen.add(name_key(draft.name))

    def follow_references(self, draft: Draft, fields: Fields) -> None:
        for path in references.PATHS:
            part, _, name = path.rpartition(".")
            holder = fields.get(part) if part else fields
            if not isinstance(holder, dict):
                continue
            named = holder.get(name)
            if isinstance(named, str):
                holder[name] = self._present_name(draft, named)
            elif isinstance(named, list):
                holder[name] = [self._present_name(draft, str(ailment)) for ailment in named]
        # A creature is of use without the venom that the GM has unticked.
        venom = fields.get("venom")
        if isinstance(venom, str) and (draft.entry.family, name_key(venom)) in self._by_family and self._lacks(venom):
            del fields["venom"]

    def _present_name(self, draft: Draft, name: str) -> str:
        relative = self._by_family.get((draft.entry.family, name_key(name)))
        if draft.entry.family and relative and relative.chosen:
            return relative.name
        return name

    def _lacks(self, name: str) -> bool:
        return name_key(name) not in self._chosen and not self._namesakes.find("ailments", name)
