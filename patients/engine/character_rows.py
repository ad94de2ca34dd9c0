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
from rules.values.names import name_key

TABLE = sql.table(models.Character)

Row = tuple[Any, ...]

_SETTLED = ("number", "name", "npc", "crowd")
_IN_PLAY = ("status", "max_health", "wound_damage", "ailment_damage")
_COLUMNS = (*_SETTLED, *_IN_PLAY)
_PLAY_COLUMNS = ("details", *_IN_PLAY, "next_due", "standing")
_KEYS = ("name_key", "group_keys", "at_hand")
_KEYED = frozenset((*_SETTLED, "groups", "shown", "treatment", "orders"))  # the fields that `_keys` reads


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
        if self.of_an_ailment:
            return (*columns, "ailment_id")
        return columns


_PARTS = (
    _Part("cases", models.Case, ("number", "due", "intervals", "stage"), of_an_ailment=True),
    _Part("cooldowns", models.Cooldown, ("action", "healer", "until")),
    _Part("exposures", models.Exposure, ("vector", "due"), of_an_ailment=True),
    _Part("treatment", models.Treatment, ("action", "started", "ends")),
)
_NOT_IN_DETAILS = frozenset((*_COLUMNS, *(part.field for part in _PARTS)))
_BLANK = documents.document(Character(0, "", 1))


def read(condition: str, values: tuple[Any, ...], skip: Container[int] = ()) -> list[Character]:
    """Those that meet an SQL condition on the characters' table."""
    rows = sql.rows(f"SELECT {', '.join(_COLUMNS)}, details FROM {TABLE} WHERE {condition}", *values)
    rows = [row for row in rows if row[0] not in skip]
    effort.foresee(len(rows))
    found = {row[0]: msgspec.json.decode(row[-1]) | dict(zip(_COLUMNS, row, strict=False)) for row in rows}
    if not found:
        return []
    for part in _PARTS:
        query = f"SELECT {', '.join(part.stored)} FROM {sql.table(part.model)} WHERE character_id IN "
        for row in sql.rows(f"{query} (SELECT id FROM {TABLE} WHERE {condition}) ORDER BY id", *values):
            owner = found.get(number_in(row[0]))
            if owner:
                _attach(owner, part, row)
    return [documents.character(found[number]) for number in sorted(found)]


def with_ids(ids: Collection[int]) -> list[Character]:
    """A few hundred at most, to look at."""
    if ids:
        return read(f"id IN ({', '.join(['%s'] * len(ids))})", tuple(ids))
    return []


def write(campaign_id: int, changed: Iterable[tuple[Character, Document, Document | None]]) -> None:
    """Takes each character with their document and, unless they are new, the old values of what changed.

    Most changes leave a row's keys alone, and updating only the rest holds the lock for less time.
    """
    whole: list[Row] = []
    in_play: list[Row] = []
    parts = [_PartWrites(part) for part in _PARTS]
    for character, document, old in changed:
        owner = row_id(campaign_id, character.number)
        play = (_details(document), *(document[name] for name in _IN_PLAY), next_due(character), standing(character))
        if old is not None and _KEYED.isdisjoint(old):
            in_play.append((*play, owner))
        else:
            whole.append((owner, campaign_id, *play, *(document[name] for name in _SETTLED), *_keys(character)))
        for writes in parts:
            writes.note(campaign_id, owner, document, old)
    sql.insert(models.Character, ("id", "campaign_id", *_PLAY_COLUMNS, *_SETTLED, *_KEYS), whole, replace=True)
    sql.update(models.Character, _PLAY_COLUMNS, ("id",), in_play)
    for writes in parts:
        writes.finish()


class _PartWrites:
    """Gathers one command's changes to one table of parts, so that each kind of change is one statement."""

    def __init__(self, part: _Part) -> None:
        self._part = part
        self._cleared: list[int] = []
        self._added: list[Row] = []
        self._updated: list[Row] = []

    def note(self, campaign_id: int, owner: int, document: Document, old: Document | None) -> None:
        part = self._part
        if old is not None and part.field not in old:
            return
        held = _as_a_list(document[part.field])
        was = _as_a_list(old and old[part.field])
        rows = [_part_row(campaign_id, owner, part, item) for item in held]
        # Their order is that of their ids, so only the same cases in the same order can stay where they are.
        if part.field == "cases" and was and _ailments(was) == _ailments(held):
            self._updated += [(*row[1:], owner) for row in rows]
            return
        if was:
            self._cleared.append(owner)
        self._added += rows

    def finish(self) -> None:
        part = self._part
        sql.delete(part.model, "character_id", self._cleared)
        sql.insert(part.model, part.stored, self._added)
        sql.update(part.model, part.stored[1:-1], ("ailment_id", "character_id"), self._updated)


def _as_a_list(part: Any) -> list[Document]:
    """A character has a list of most parts, but one treatment or none."""
    if isinstance(part, list):
        return part
    if part:
        return [part]
    return []


def _ailments(cases: list[Document]) -> list[int]:
    return [case["ailment"] for case in cases]


def delete(campaign_id: int, numbers: Iterable[int]) -> None:
    ids = [row_id(campaign_id, number) for number in numbers]
    for part in _PARTS:
        sql.delete(part.model, "character_id", ids)
    sql.delete(models.Character, "id", ids)


def group_pattern(key: str) -> str:
    """For `group_keys LIKE %s ESCAPE '!'`."""
    return f"%\n{_literal(key)}\n%"


def field_pattern(field: str) -> str:
    """For `details LIKE %s`. A row leaves out an empty field, so this finds at least all who have anything in it."""
    return f'%"{field}":%'


def standing(character: Character) -> str:
    """The word by which a crowd's members are counted."""
    if character.dead:
        return "dead"
    if character.cases:
        return "sick"
    if character.past_cases:
        return "recovered"
    return "well"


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


def _details(document: Document) -> str:
    """Most fields are empty, as they are by default, and are left out."""
    kept = {name: value for name, value in document.items() if value or value != _BLANK[name]}
    for name in _NOT_IN_DETAILS:
        kept.pop(name, None)
    return documents.text(kept)


def _keys(character: Character) -> tuple[str, str, bool]:
    groups = "".join(f"\n{name_key(group)}\n" for group in character.groups)
    at_hand = bool(not character.crowd or character.shown or character.treatment or character.orders)
    return name_key(character.name), groups, at_hand
