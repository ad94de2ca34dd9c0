"""A library's shelves seen as one collection, for comparing libraries and carrying entries between them."""

from collections.abc import Iterable
from typing import Any

from rules.library import references
from rules.library.creatures import Creature
from rules.library.forms import Ailment
from rules.library.injuries import Injury
from rules.library.powers import Power
from rules.library.remedies import Remedy
from rules.library.shelves import Library, as_fields
from rules.values.names import name_key

LibraryEntry = Ailment | Remedy | Power | Creature | Injury
Entries = dict[int, LibraryEntry]  # by number, which no two shelves share
Key = tuple[str, str]  # a shelf, and a name however it is spelt
ByShelf = dict[str, list[dict[str, Any]]]  # entries as plain fields, as the `import` command takes them

SHELVES = ("ailments", "remedies", "powers", "creatures", "injuries")

_SHELF_BY_TYPE = {Remedy: "remedies", Power: "powers", Creature: "creatures", Injury: "injuries"}


def entries_of(library: Library, starting_remedies: dict[int, Remedy]) -> Entries:
    remedies = library.remedies_with(starting_remedies)
    return {**library.ailments, **remedies, **library.powers, **library.creatures, **library.injuries}


def shelf_of(entry: LibraryEntry) -> str:
    return _SHELF_BY_TYPE.get(type(entry), "ailments")


def key_of(entry: LibraryEntry) -> Key:
    return shelf_of(entry), name_key(entry.name)


def by_key(entries: Iterable[LibraryEntry]) -> dict[Key, LibraryEntry]:
    return {key_of(entry): entry for entry in entries}


def by_shelf(entries: Iterable[LibraryEntry]) -> ByShelf:
    shelved: ByShelf = {}
    for entry in entries:
        shelved.setdefault(shelf_of(entry), []).append(as_fields(entry))
    return shelved


def with_what_they_name(chosen: Iterable[LibraryEntry], available: dict[Key, LibraryEntry]) -> list[LibraryEntry]:
    """The chosen entries, then the available ailments that they name, and any that those name in turn."""
    gathered = by_key(chosen)
    waiting = list(gathered.values())
    while waiting:
        for name in references.named_by(waiting.pop()):
            key = ("ailments", name_key(name))
            if key in available and key not in gathered:
                gathered[key] = available[key]
                waiting.append(available[key])
    return list(gathered.values())
