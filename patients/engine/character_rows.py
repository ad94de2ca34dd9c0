"""Reading and writing characters, with their cases, cooldowns, exposures and treatments."""

from collections.abc import Collection, Container, Iterable
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db.models import Model

from campaigns.rows import number_in, row_id
from patients import models
from patients.engine import documents, sql
from patients.engine.documents import Document
from rules.state import Character
from rules.timers import next_due
from rules.values import effort
from rules.values.names import name_key, spelling_key

TABLE = sql.table(models.Character)

_COLUMNS = ("number", "name", "npc", "crowd", "status", "max_health", "wound_damage", "ailment_damage")
_DERIVED = ("name_key", "group_keys", "at_hand", "next_due", "standing")


@dataclass(frozen=True, slots=True)
class _Part:
    """A field of a character that has rows of its own."""

    field: str
    model: type[Model]
    columns: tuple[str, ...]
    of_an_ailment: bool = False

    @property
    def stored(self) -> tuple[str, ...]:
        columns = ("character_id", "details", *self.columns)
        return (*columns, "ailment_id") if self.of_an_ailment else columns


_PARTS = (
    _Part("cases", models.Case, ("number", "due", "intervals", "stage"), of_an_ailment=True),
    _Part("cooldowns", models.Cooldown, ("action", "healer", "until")),
    _Part("exposures", models.Exposure, ("vector", "due"), of_an_ailment=True),
    _Part("treatment", models.Treatment, ("action", "started", "ends")),
)
_NOT_IN_DETAILS = frozenset((*_COLUMNS, *(part.field for part in _PARTS)))


def read(condition: str, values: tuple[Any, ...], skip: Container[int] = ()) -> list[Character]:
    """Those that meet an SQL condition on the characters' table."""
    rows = sql.rows(f"SELECT {', '.join(_COLUMNS)}, details FROM {TABLE} WHERE {condition}", *values)
    rows = [row for row in rows if row[0] not in skip]
    effort.foresee(len(rows))
    found = {row[0]: msgspec.json.decode(row[-1]) | dict(zip(_COLUMNS, row, strict=False)) for row in rows}
    for part in _PARTS if found else ():
        query = f"SELECT {', '.join(part.stored)} FROM {sql.table(part.model)} WHERE character_id IN "
        for row in sql.rows(f"{query} (SELECT id FROM {TABLE} WHERE {condition}) ORDER BY id", *values):
            if owner := found.get(number_in(row[0])):
                _attach(owner, part, row)
    return [documents.character(found[number]) for number in sorted(found)]


def with_ids(ids: Collection[int]) -> list[Character]:
    """A few hundred at most, to look at."""
    return read(f"id IN ({', '.join(['%s'] * len(ids))})", tuple(ids)) if ids else []


def write(campaign_id: int, changed: list[tuple[Character, Document, Container[str]]]) -> None:
    """Takes each character with their document and the names of the fields that changed."""
    rows = [
        (
            row_id(campaign_id, character.number),
            campaign_id,
            documents.text({name: value for name, value in document.items() if name not in _NOT_IN_DETAILS}),
            *(document[name] for name in _COLUMNS),
            *_derived(character),
        )
        for character, document, _ in changed
    ]
    sql.insert(models.Character, ("id", "campaign_id", "details", *_COLUMNS, *_DERIVED), rows, replace=True)
    for part in _PARTS:
        owners = {
            row_id(campaign_id, one.number): doc[part.field] for one, doc, names in changed if part.field in names
        }
        sql.delete(part.model, "character_id", owners)
        rows = [
            _part_row(campaign_id, owner, part, item)
            for owner, held in owners.items()
            for item in (held if isinstance(held, list) else filter(None, [held]))
        ]
        sql.insert(part.model, part.stored, rows)


def delete(campaign_id: int, numbers: Iterable[int]) -> None:
    ids = [row_id(campaign_id, number) for number in numbers]
    for part in _PARTS:
        sql.delete(part.model, "character_id", ids)
    sql.delete(models.Character, "id", ids)


def group_pattern(key: str) -> str:
    """For `group_keys LIKE %s ESCAPE '!'`."""
    return f"%\n{_literal(key)}\n%"


def name_pattern(key: str) -> str:
    """For `name_key LIKE %s ESCAPE '!'`. The column keeps each name's own quotation marks, straight or curly."""
    return _literal(key).replace("'", "_").replace('"', "_")


def standing(character: Character) -> str:
    if character.dead or character.cases:
        return "dead" if character.dead else "sick"
    return "recovered" if character.past_cases else "well"


def _literal(key: str) -> str:
    return key.replace("!", "!!").replace("%", "!%").replace("_", "!_")


def _attach(owner: Document, part: _Part, row: tuple[Any, ...]) -> None:
    item = msgspec.json.decode(row[1]) | dict(zip(part.columns, row[2:], strict=False))
    if part.of_an_ailment:
        item["ailment"] = number_in(row[-1])
    if part.field == "treatment":
        owner[part.field] = item
    else:
        owner.setdefault(part.field, []).append(item)


def _part_row(campaign_id: int, owner: int, part: _Part, item: Document) -> tuple[Any, ...]:
    details = dict(item)
    columns = [details.pop(name) for name in part.columns]
    if part.of_an_ailment:
        columns.append(row_id(campaign_id, details.pop("ailment")))
    return owner, documents.text(details), *columns


def _derived(character: Character) -> tuple[str, str, bool, int | None, str]:
    groups = "".join(f"\n{name_key(group)}\n" for group in character.groups)
    at_hand = bool(not character.crowd or character.shown or character.treatment or character.orders)
    return spelling_key(character.name), groups, at_hand, next_due(character), standing(character)
