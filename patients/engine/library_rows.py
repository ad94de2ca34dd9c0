"""Reading and writing a campaign's library."""

from functools import lru_cache
from typing import Any

import msgspec

from ailments.models import Ailment, LibraryEntry, Power, Remedy, Scheduled
from campaigns.rows import row_id
from patients.engine import documents, sql
from patients.engine.documents import Document
from rules import library
from rules.library import scheduled
from rules.values.fields import Schema
from rules.values.validation import validate

SHELVES: dict[str, type[LibraryEntry]] = {
    "ailments": Ailment,
    "powers": Power,
    "remedies": Remedy,
    "scheduled": Scheduled,
}
_SCHEMAS: dict[str, type[Schema]] = {
    "powers": library.Power,
    "remedies": library.Remedy,
    "scheduled": scheduled.Scheduled,
}
_ENTRIES = " UNION ALL ".join(
    f"SELECT '{shelf}', number, definition FROM {sql.table(model)} WHERE campaign_id = %s"
    for shelf, model in SHELVES.items()
)


def read(campaign_id: int) -> library.Library:
    shelves: dict[str, dict[int, Any]] = {shelf: {} for shelf in SHELVES}
    for shelf, number, definition in sorted(sql.rows(_ENTRIES, *[campaign_id] * len(SHELVES))):
        shelves[shelf][number] = _parsed(shelf, definition)
    return library.Library(**shelves)


def write(campaign_id: int, shelf: str, entries: dict[int, Document | None]) -> None:
    """None removes an entry."""
    rows = [
        (row_id(campaign_id, number), campaign_id, number, fields["name"], documents.text(fields))
        for number, fields in entries.items()
        if fields
    ]
    sql.insert(SHELVES[shelf], ("id", "campaign_id", "number", "name", "definition"), rows, replace=True)
    sql.delete(SHELVES[shelf], "id", [row_id(campaign_id, number) for number, fields in entries.items() if not fields])


def entry(shelf: str, fields: Document) -> Any:
    return library.read_ailment(fields) if shelf == "ailments" else validate(_SCHEMAS[shelf], fields)


@lru_cache(maxsize=8192)
def _parsed(shelf: str, definition: str) -> Any:
    """Entries are immutable, so campaigns share them."""
    return entry(shelf, msgspec.json.decode(definition))
