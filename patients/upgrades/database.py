"""Runs the upgrade on every campaign in a database. It is for a migration, so it takes that migration's models."""

import zlib
from collections.abc import Callable, Iterator
from typing import Any

from django.apps.registry import Apps
from django.db.models import QuerySet
from msgspec.json import decode, encode

from campaigns.rows import number_in, row_id
from patients.upgrades.campaign import OLD_SHELVES, Document, Upgrade
from rules.rule_sets import RULE_SETS
from rules.values.names import name_key

_SHELF_MODELS = {
    "ailments": "Ailment",
    "powers": "Power",
    "remedies": "Remedy",
    "scheduled": "Scheduled",
    "injuries": "Injury",
}
_COLUMNS = ("number", "name", "npc", "crowd")  # those fields of a character that the upgrade reads
_BATCH = 200


def upgrade_all(apps: Apps) -> None:
    campaigns = apps.get_model("campaigns", "Campaign").objects
    for campaign_id in list(campaigns.values_list("pk", flat=True)):
        _StoredCampaign(apps, campaigns.get(pk=campaign_id)).upgrade()


class _StoredCampaign:
    def __init__(self, apps: Apps, campaign: Any) -> None:
        self._apps = apps
        self._campaign = campaign
        library = {}
        for shelf in OLD_SHELVES:
            library[shelf] = {row.number: decode(row.definition) for row in self._shelf(shelf)}
        characters: dict[int, Document] = {row.pk: _document(row) | {"cases": []} for row in self._rows("Character")}
        for row in self._rows("Case", "character__campaign"):
            characters[row.character_id]["cases"].append(decode(row.details) | {"ailment": number_in(row.ailment_id)})
        packed_steps = self._rows("Entry").values_list("changes", flat=True).iterator(_BATCH)
        self._upgrade = Upgrade(list(characters.values()), library, map(_unpacked, packed_steps))

    def upgrade(self) -> None:
        self._library()
        self._campaign.underway = self._upgrade.underway(self._campaign.underway)
        self._campaign.save(update_fields=["underway", "next_number"])
        # Twins' keys are about to change, and must not meet on the way.
        self._rewrite(self._rows("Character"), self._set_key_aside)
        self._rewrite(self._rows("Character"), self._character)
        self._rewrite(self._rows("Case", "character__campaign"), self._case)
        self._rewrite(self._rows("Treatment", "character__campaign"), self._treatment)
        self._rewrite(self._rows("Entry"), self._entry)
        self._rewrite(self._rows("Record", "entry__campaign"), self._record)
        self._rewrite(self._rows("Waiting"), self._waiting)
        # Both follow from the rest. A held phone shows a waiting screen until the GM releases it.
        self._rows("Searchable", "entry__campaign").delete()
        self._rows("HeldView").delete()

    def _rows(self, model: str, path: str = "campaign") -> QuerySet[Any]:
        return self._apps.get_model("patients", model).objects.filter(**{path: self._campaign})

    def _shelf(self, shelf: str) -> QuerySet[Any]:
        return self._apps.get_model("ailments", _SHELF_MODELS[shelf]).objects.filter(campaign=self._campaign)

    def _rewrite(self, rows: QuerySet[Any], new_columns: Callable[[Any], Document]) -> None:
        for row in _in_batches(rows):
            changed = {name: value for name, value in new_columns(row).items() if value != getattr(row, name)}
            if changed:
                rows.model.objects.filter(pk=row.pk).update(**changed)

    def _library(self) -> None:
        campaign = self._campaign
        # A program may register a rule set of its own, which a migration run without it can't know.
        if campaign.rules not in RULE_SETS:
            return
        shelves, campaign.next_number = self._upgrade.library(RULE_SETS[campaign.rules], campaign.next_number)
        for shelf, entries in shelves.items():
            for number, fields in entries.items():
                columns = {"campaign": campaign, "number": number, "name": fields["name"], "definition": _text(fields)}
                self._shelf(shelf).update_or_create(id=row_id(campaign.pk, number), defaults=columns)

    def _set_key_aside(self, row: Any) -> Document:
        if row.name_key == name_key(self._upgrade.respelt(row.name)):
            return {}
        return {"name_key": f"\n{row.number}"}

    def _character(self, row: Any) -> Document:
        fields = self._upgrade.character(_document(row))
        columns = {name: fields.pop(name) for name in _COLUMNS}
        return columns | {
            "details": _text(fields),
            "name_key": name_key(columns["name"]),
            "group_keys": "".join(f"\n{name_key(group)}\n" for group in fields.get("groups", ())),
        }

    def _case(self, row: Any) -> Document:
        return {"details": _text(self._upgrade.respelt(decode(row.details)))}

    def _treatment(self, row: Any) -> Document:
        return {"details": _text(self._upgrade.treatment(self._upgrade.respelt(decode(row.details))))}

    def _entry(self, row: Any) -> Document:
        return {
            "command": _text(self._upgrade.respelt(decode(row.command))),
            "summary": _text(self._upgrade.summary(decode(row.summary))),
            "preview": _text(self._events(decode(row.preview))),
            "changes": _packed(self._upgrade.undo_step(_unpacked(row.changes))),
        }

    def _record(self, row: Any) -> Document:
        if row.packed is None:
            return {"events": _text(self._events(decode(row.events)))}
        return {"packed": _packed({who: self._events(events) for who, events in _unpacked(row.packed).items()})}

    def _waiting(self, row: Any) -> Document:
        return {
            "command": _text(self._upgrade.respelt(decode(row.command))),
            "events": _text(self._events(decode(row.events))),
        }

    def _events(self, stored: list[Any]) -> list[Any]:
        return [(place, kind, self._upgrade.event(kind, fields)) for place, kind, fields in stored]


def _in_batches(rows: QuerySet[Any]) -> Iterator[Any]:
    """SQLite's cursors must not be open on a table while it is written to."""
    keys = list(rows.values_list("pk", flat=True))
    for first in range(0, len(keys), _BATCH):
        yield from rows.model.objects.filter(pk__in=keys[first : first + _BATCH])


def _document(row: Any) -> Document:
    return decode(row.details) | {name: getattr(row, name) for name in _COLUMNS}


def _text(value: Any) -> str:
    return encode(value).decode()


def _packed(value: Any) -> bytes:
    return zlib.compress(encode(value), 1)


def _unpacked(packed: bytes | memoryview) -> Any:
    return decode(zlib.decompress(packed))
