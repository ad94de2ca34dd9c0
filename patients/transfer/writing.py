"""Writes a restored campaign a little at a time, so that other tables play on. Nobody can open it until it is whole."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict
from datetime import timedelta
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db import Error, connection, transaction
from django.utils import timezone

from campaigns import heavy, quotas
from campaigns.models import Campaign, Member
from campaigns.rows import row_id
from patients.engine import records, sql
from patients.engine.entries import made_by, remember_id
from patients.engine.running import commit
from patients.engine.store import Store
from patients.models import Entry, Note, Record
from patients.portraits import keeping
from patients.transfer.layout import About, ExportedNote
from rules.game import Game

UNFINISHED = -1  # its revision meanwhile
ABANDONED = timedelta(hours=1)
MOST_ROWS, MOST_BYTES = 1000, 1_000_000  # in one transaction
_COLUMNS = (
    *("id", "campaign_id", "number", "label", "continues", "began", "ended", "halt", "remaining"),
    *("command", "summary", "preview", "event_count", "changes"),
)

Rows = tuple[tuple[Any, ...], list[records.Row]]  # an entry's columns from its label on, and its records


class OutsideUndo(NamedTuple):
    notes: list[ExportedNote]
    portraits: dict[int, bytes]  # by the character's number


def write(
    owner: User, about: About, game: Game, journal: Iterable[Rows], extras: OutsideUndo, command_id: str
) -> Campaign:
    Campaign.objects.filter(revision=UNFINISHED, created__lt=timezone.now() - ABANDONED).delete()
    campaign = Campaign.objects.create(
        name=about.name, rules=about.rules, seed=about.seed, head=about.head, revision=UNFINISHED
    )
    try:
        store = Store(campaign, for_writing=True)
        store.game = game
        with sql.held_back() as writes:
            store.save()
        for query, rows in writes:
            for first in range(0, len(rows), MOST_ROWS):
                _write_briefly(campaign, [(query, rows[first : first + MOST_ROWS])])
        for batch in _batches(campaign.pk, journal):
            _write_briefly(campaign, batch)
        for number, picture in extras.portraits.items():
            keeping.new_row(campaign, number, picture).save()
            campaign.size += len(picture)
        with transaction.atomic():
            # A repeat of this request may have been running beside it.
            User.objects.select_for_update().get(pk=owner.pk)
            twin = made_by(owner, command_id)
            if twin:
                campaign.delete()
                return twin
            quotas.check_new_campaign(owner, campaign.size)
            remember_id(campaign, command_id)
            Note.objects.bulk_create(Note(campaign=campaign, **asdict(note)) for note in extras.notes)
            Member.objects.create(campaign=campaign, user=owner, owner=True)
            campaign.revision = about.revision - 1  # committing raises it
            commit(campaign)
    except Exception:
        with suppress(Error):  # a later restore clears it away
            Campaign.objects.filter(pk=campaign.pk, revision=UNFINISHED).delete()
        raise
    return campaign


def _batches(campaign_id: int, journal: Iterable[Rows]) -> Iterator[sql.Writes]:
    entries: list[tuple[Any, ...]] = []
    rows: list[tuple[Any, ...]] = []
    size = 0
    for number, (entry, its_records) in enumerate(journal, 1):
        entry_id = row_id(campaign_id, number)
        entries.append((entry_id, campaign_id, number, *entry))
        rows += [(entry_id, row_id(campaign_id, who), *held) for who, *held in its_records]
        size += sum(map(sql.text_bytes, (entry, *its_records)))
        if size > MOST_BYTES or len(entries) + len(rows) > MOST_ROWS:
            yield _inserts(entries, rows)
            entries, rows, size = [], [], 0
    yield _inserts(entries, rows)


def _inserts(entries: list[tuple[Any, ...]], rows: list[tuple[Any, ...]]) -> sql.Writes:
    with sql.held_back() as writes:
        sql.insert(Entry, _COLUMNS, entries)
        sql.insert(Record, records.COLUMNS, rows)
    return writes


def _write_briefly(campaign: Campaign, writes: sql.Writes) -> None:
    campaign.size += sql.size_of(writes)
    began = time.monotonic()
    with transaction.atomic():
        sql.write(writes)
    # SQLite has no queue: those who wait for its lock only try again now and then, and must find it free.
    if connection.vendor == "sqlite" and heavy.in_worker():
        time.sleep(time.monotonic() - began)
