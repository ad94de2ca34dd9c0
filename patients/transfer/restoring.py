"""Makes a new campaign from an export. All of it is checked before anything is written."""

import codecs
import pickle
from collections.abc import Container, Iterator
from itertools import chain, count
from tempfile import SpooledTemporaryFile
from typing import IO, Any

import msgspec
from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction

from campaigns.models import Campaign, Member
from campaigns.rows import row_id
from patients.engine import documents, records, sql
from patients.engine.changes import AFTER, BEFORE, Side
from patients.engine.documents import Document
from patients.engine.library_rows import SHELVES
from patients.engine.running import commit
from patients.engine.store import Store
from patients.models import Entry, Record
from patients.transfer.layout import FORMAT, VERSION, About, Shelves, Step
from patients.transfer.rehearsal import Rehearsal
from patients.transfer.soundness import check_event
from patients.transfer.strict import Damage, need, read, read_document, within
from rules import commands
from rules.cast import MOST_CHARACTERS
from rules.events import KINDS, Event
from rules.game import Game
from rules.refusal import invalid
from rules.rule_sets import RULE_SETS
from rules.state import Character

LONGEST_NAME = Campaign._meta.get_field("name").max_length or 0
BATCH_BYTES = 1_000_000
_COLUMNS = (
    *("label", "continues", "began", "ended", "halt", "remaining"),
    *("command", "summary", "preview", "event_count", "changes"),
)


class _Stamp(msgspec.Struct):
    format: Any = None
    version: Any = None


class _File(_Stamp, forbid_unknown_fields=True, kw_only=True):
    """Each part stays a slice of the file until its turn comes."""

    campaign: msgspec.Raw
    library: msgspec.Raw
    characters: list[msgspec.Raw]
    journal: list[msgspec.Raw]


def restore(owner: User, data: bytes, taken: Container[str] = ()) -> Campaign:
    """Raises a Refusal that says what is wrong with a file, and where. A name in `taken` gets "(restored)"."""
    with SpooledTemporaryFile(settings.MEGABYTE) as spool:
        try:
            file = _open(data)
            about, shelves, characters = _read_state(file)
            game = Rehearsal(about, shelves, characters).game
            offsets = _spool_journal(file.journal, about, shelves, characters, spool)
        except Damage as damage:
            raise invalid(f"This export is damaged, so nothing was restored. {damage}") from None
        with transaction.atomic():
            campaign = _write_state(owner, _free_name(about.name, taken), about, game)
            _write_journal(campaign, spool, offsets)
    return campaign


def _open(data: bytes) -> _File:
    text = memoryview(data)  # a slice of it is no copy
    if data.startswith(codecs.BOM_UTF8):
        text = text[len(codecs.BOM_UTF8) :]
    try:
        stamp = msgspec.json.decode(text, type=_Stamp)
    except msgspec.ValidationError:
        stamp = _Stamp()
    except (ValueError, RecursionError) as error:
        raise invalid(f"This file is cut short, or is not JSON ({error}), so nothing was restored.") from None
    if stamp.format != FORMAT:
        raise invalid("This is not a Leechbook export. A campaign's Manage page has one to download.")
    need(type(stamp.version) is int and stamp.version >= 1, "Its version is not a whole number from 1 up")
    if stamp.version > VERSION:
        raise invalid(
            f"This export is from a newer Leechbook: it has version {stamp.version}, and this one reads up to "
            f"{VERSION}. Upgrade this server, and restore it again."
        )
    try:
        return msgspec.json.decode(text, type=_File)
    except ValueError as error:
        raise Damage(f"{str(error)[:200]}.") from None


def _read_state(file: _File) -> tuple[About, Shelves, list[Character]]:
    with within("campaign"):
        about = read(About, bytes(file.campaign))
        need(about.name.strip() and len(about.name) <= LONGEST_NAME, "Its name is blank or too long")
        need(about.rules in RULE_SETS, f"There is no rule set called {about.rules[:60]!r}")
        need(about.next_number, "Its next number is 0")
        need(about.head <= len(file.journal), "Entries are missing from its journal")
    with within("library"):
        shelves = read(Shelves, bytes(file.library))
        for shelf in shelves:
            need(shelf in SHELVES, f"There is no shelf called {shelf[:60]!r}")
    need(len(file.characters) <= MOST_CHARACTERS, f"It has more than {MOST_CHARACTERS:,} characters")
    characters = []
    for place, text in enumerate(file.characters, 1):
        with within(f"characters, entry {place}"):
            characters.append(read(Character, bytes(text)))
    return about, shelves, characters


def _spool_journal(
    journal: list[msgspec.Raw], about: About, shelves: Shelves, characters: list[Character], spool: IO[bytes]
) -> list[int]:
    """Undoes to the start, and redoes to the end. Gives the place in `spool` of each entry's rows."""
    offsets = [0] * len(journal)
    ways: dict[Side, range] = {BEFORE: range(about.head - 1, -1, -1), AFTER: range(about.head, len(journal))}
    for side, places in ways.items():
        rehearsal = Rehearsal(about, shelves, characters)
        for place in places:
            with within(f"journal, entry {place + 1}"):
                step = read(Step, bytes(journal[place]))
                need(not (step.continues and place in (0, about.head)), "It continues no command")
                _rehearse(rehearsal, step, side)
                offsets[place] = spool.tell()
                pickle.dump(_rows(rehearsal.game, step), spool)
    return offsets


def _rehearse(rehearsal: Rehearsal, step: Step, side: Side) -> None:
    time = rehearsal.game.time
    with within("undo data"):
        rehearsal.apply(step.changes, side)
    times = (rehearsal.game.time, time) if side == BEFORE else (time, rehearsal.game.time)
    need((step.began, step.ended) == times and step.began <= step.ended, "Its times don't fit its undo data")
    with within("command"):
        commands.parse(step.command)


def _rows(game: Game, step: Step) -> tuple[tuple[Any, ...], list[records.Row]]:
    """The entry's columns, and its records by character."""
    events = []
    for place, fields in enumerate(step.events, 1):
        with within(f"event {place}"):
            events.append(_event(game, step, fields))
    need(all(place < len(events) for place in step.preview), "Its preview shows an event that it lacks")
    entry = (
        *(step.label, step.continues, step.began, step.ended, step.halt or "", step.remaining),
        *(documents.text(step.command), documents.text(step.summary)),
        documents.events_text((place, events[place]) for place in sorted(set(step.preview))),
        *(len(events), step.changes.pack()),
    )
    return entry, records.rows(records.by_character(events))


def _event(game: Game, step: Step, fields: Document) -> Event:
    kind = fields.pop("kind", None)
    need(isinstance(kind, str) and kind in KINDS, "There is no such kind of event")
    event = read_document(KINDS[kind], fields)
    need(step.began <= event.time <= step.ended, "Its time is outside its entry")
    check_event(game, event)
    return event


def _free_name(name: str, taken: Container[str]) -> str:
    marks = chain(["", " (restored)"], (f" (restored {nth})" for nth in count(2)))
    return next(free for mark in marks if (free := name[: LONGEST_NAME - len(mark)] + mark) not in taken)


def _write_state(owner: User, name: str, about: About, game: Game) -> Campaign:
    campaign = Campaign.objects.create(name=name, rules=about.rules, seed=about.seed, head=about.head)
    Member.objects.create(campaign=campaign, user=owner, owner=True)
    store = Store(campaign, for_writing=True)
    store.game = game
    store.save()
    campaign.revision = about.revision - 1  # committing raises it
    commit(campaign)
    return campaign


def _write_journal(campaign: Campaign, spool: IO[bytes], offsets: list[int]) -> None:
    for batch in _batches(spool, offsets):
        entries, rows = [], []
        for number, entry, its_records in batch:
            entry_id = row_id(campaign.pk, number)
            entries.append((entry_id, campaign.pk, number, "", *entry))
            rows += [(entry_id, row_id(campaign.pk, who), *held) for who, *held in its_records]
        sql.insert(Entry, ("id", "campaign_id", "number", "command_id", *_COLUMNS), entries)
        sql.insert(Record, records.COLUMNS, rows)


def _batches(spool: IO[bytes], offsets: list[int]) -> Iterator[list[tuple[Any, ...]]]:
    batch, size = [], 0
    for number, offset in enumerate(offsets, 1):
        spool.seek(offset)
        batch.append((number, *pickle.load(spool)))
        if (size := size + spool.tell() - offset) > BATCH_BYTES or number == len(offsets):
            yield batch
            batch, size = [], 0
