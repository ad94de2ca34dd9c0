"""Reading and writing a campaign's library. The `ailments` app owns the tables, and names them with `add_shelf`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import msgspec
from django.db.models import Model

from campaigns.rows import row_id
from patients.engine import documents, sql
from patients.engine.documents import Document
from rules import library


@dataclass(frozen=True)
class Shelf:
    """One kind of library entry: the table that holds it, and how a stored definition becomes an entry."""

    model: type[Model]
    read_entry: Callable[[Document], Any]


# Each name is also a field of `rules.library.Library`.
SHELVES: dict[str, Shelf] = {}


def add_shelf(name: str, model: type[Model], read_entry: Callable[[Document], Any]) -> None:
    SHELVES[name] = Shelf(model, read_entry)


def read(campaign_id: int) -> library.Library:
    """The whole library, in one query, since every command needs it."""
    selects = [
        f"SELECT '{name}', number, definition FROM {sql.table(shelf.model)} WHERE campaign_id = %s"
        for name, shelf in SHELVES.items()
    ]
    rows = sql.rows(" UNION ALL ".join(selects), *[campaign_id] * len(selects))
    shelves: dict[str, dict[int, Any]] = {shelf: {} for shelf in SHELVES}
    for shelf, number, definition in sorted(rows):
        shelves[shelf][number] = _parsed(shelf, definition)
    return library.Library(**shelves)


def write(campaign_id: int, shelf: str, entries: dict[int, Document | None]) -> None:
    """Saves the entries of one shelf, by number. None removes an entry."""
    saved_rows = []
    removed_ids = []
    for number, fields in entries.items():
        entry_id = row_id(campaign_id, number)
        if fields:
            saved_rows.append((entry_id, campaign_id, number, fields["name"], documents.text(fields)))
        else:
            removed_ids.append(entry_id)
    model = SHELVES[shelf].model
    sql.insert(model, ("id", "campaign_id", "number", "name", "definition"), saved_rows, replace=True)
    sql.delete(model, "id", removed_ids)


def entry(shelf: str, fields: Document) -> Any:
    """The library entry that these stored fields describe."""
    return SHELVES[shelf].read_entry(fields)


@lru_cache(maxsize=8192)
def _parsed(shelf: str, definition: str) -> Any:
    """Entries are immutable, so campaigns share them."""
    return entry(shelf, msgspec.json.decode(definition))
