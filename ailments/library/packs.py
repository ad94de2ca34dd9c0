"""A pack: some of a library's entries as one file of JSON, with nothing else of their campaign.

    {"format": "leechbook-pack", "version": 1, "rules": "standard", "ailments": [{"name": ...}], "remedies": [...]}

Each entry has the fields of the command that adds it, less those that are at their defaults. Packs are stored data, so
every later release must read this version.
"""

from collections.abc import Iterable
from typing import Any

import msgspec

from ailments.library.controls import Fields
from ailments.library.layouts import layout_for, layout_of
from patients.transfer import layout as export
from rules.commands.carrying import own_entries, starting_entries
from rules.library import catalogue
from rules.library.catalogue import SHELVES, ByShelf, Entries, LibraryEntry
from rules.refusal import Refusal, invalid
from rules.rule_set import RuleSet
from rules.rule_sets import RULE_SETS
from rules.values.names import name_key
from rules.values.validation import validate

FORMAT = "leechbook-pack"
VERSION = 1  # raise it in a release whose entries gain a field, so that an older one can say why it refuses


def write(chosen: Iterable[LibraryEntry], held: Entries, rules: RuleSet) -> bytes:
    """A pack of the chosen entries, and of any others in their library that they name."""
    pack: dict[str, Any] = {"format": FORMAT, "version": VERSION, "rules": rules.name}
    packed = catalogue.with_what_they_name(chosen, catalogue.by_key(held.values()))
    for entry in sorted(packed, key=_shelf_and_name):
        pack.setdefault(layout_of(entry).shelf, []).append(_in_short(entry))
    return msgspec.json.format(msgspec.json.encode(pack), indent=2) + b"\n"


def in_use_and_own(held: Entries, rules: RuleSet) -> list[LibraryEntry]:
    """What a pack of "all your own" holds: the entries that the GM added or changed, and has not retired."""
    return [entry for entry in own_entries(held, rules).values() if not entry.retired]


def is_pack(document: dict[str, Any]) -> bool:
    """Whether this is a pack, or a whole campaign's export."""
    return document.get("format") in (FORMAT, export.FORMAT)


def read_pack(document: dict[str, Any], rules: RuleSet) -> ByShelf:
    """The entries of a pack, or those that the GM of an export added or changed, for a campaign of these rules.

    The caller checks each entry, so that it can name those that are wrong or don't fit.
    """
    if document.get("format") == export.FORMAT:
        _check_version(document, export.VERSION, "export")
        shelved = _own_entries_of_an_export(document, rules)
    else:
        _check_version(document, VERSION, "pack")
        shelved = {shelf: _entries_in(document.get(shelf, []), shelf) for shelf in SHELVES}
    if not any(shelved.values()):
        raise invalid("This file holds no library entries but the ones that every campaign starts with.")
    return {shelf: entries for shelf, entries in shelved.items() if entries}


def _shelf_and_name(entry: LibraryEntry) -> tuple[int, str]:
    return SHELVES.index(layout_of(entry).shelf), name_key(entry.name)


def _in_short(entry: LibraryEntry) -> Fields:
    fields = entry.model_dump(mode="json", by_alias=True, exclude_defaults=True, exclude={"retired"})
    for part in layout_of(entry).telling_parts:
        fields.setdefault(part, {})
    return fields


def _check_version(document: dict[str, Any], newest: int, what: str) -> None:
    version = document.get("version")
    if not isinstance(version, int) or version < 1:
        raise invalid(f"This {what} is damaged: it doesn't say which version it is.")
    if version > newest:
        raise invalid(f"This {what} was made by a newer Leechbook. Upgrade this one to read it.")


def _entries_in(listed: Any, shelf: str) -> list[Fields]:
    if not isinstance(listed, list) or not all(isinstance(fields, dict) for fields in listed):
        raise invalid(f"This file is damaged: its {shelf} are not a list of entries.")
    if not all(isinstance(fields.get("name"), str) for fields in listed):
        raise invalid(f"This file is damaged: one of its {shelf} has no name.")
    return listed


def _own_entries_of_an_export(document: dict[str, Any], rules: RuleSet) -> ByShelf:
    about, library = document.get("campaign"), document.get("library")
    if not isinstance(about, dict) or not isinstance(library, dict) or str(about.get("rules")) not in RULE_SETS:
        raise invalid("This export is damaged: it has no library, or no rule set that Leechbook knows.")

    held: Entries = {}
    faulty: ByShelf = {shelf: [] for shelf in SHELVES}
    for shelf in SHELVES:
        by_number = library.get(shelf, {})  # an older export lacks the newer shelves
        listed = None
        if isinstance(by_number, dict):
            listed = list(by_number.values())
        for fields in _entries_in(listed, shelf):
            try:
                held[len(held)] = validate(layout_for(shelf, fields).schema, fields)
            except Refusal:
                faulty[shelf].append(fields)

    own = in_use_and_own(held, RULE_SETS[about["rules"]])
    # A starting entry that they name comes along only if a campaign of these rules wouldn't have it.
    starters = starting_entries(rules)
    lacking = {key: entry for key, entry in catalogue.by_key(held.values()).items() if key not in starters}
    sound = catalogue.by_shelf(catalogue.with_what_they_name(own, lacking))
    return {shelf: sound.get(shelf, []) + faulty[shelf] for shelf in SHELVES}
