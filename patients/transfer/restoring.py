"""Makes a new campaign from an export. All of it is checked before anything is written."""

import pickle
from base64 import b64decode
from collections.abc import Container, Iterator
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO

import msgspec
from django.conf import settings
from django.contrib.auth.models import User

from campaigns import heavy, quotas
from campaigns.models import Campaign
from patients.engine import documents, entries, records
from patients.engine.changes import AFTER, BEFORE, Side
from patients.engine.library_rows import SHELVES
from patients.models import Note
from patients.portraits.pictures import is_a_portrait
from patients.transfer import export_file, old_exports, parts, writing
from patients.transfer.export_file import ExportFile
from patients.transfer.layout import VERSION, About, ExportedNote, ExportedPortrait, Shelves, Step
from patients.transfer.parts import Part
from patients.transfer.rehearsal import Rehearsal
from patients.transfer.soundness import check_event
from patients.transfer.strict import Damage, need, read, read_event, within
from patients.transfer.writing import Rows
from rules import commands
from rules.cast import MOST_CHARACTERS
from rules.events import Event
from rules.game import Game
from rules.refusal import Refusal, invalid
from rules.rule_sets import RULE_SETS
from rules.state import Character
from rules.values import effort

LONGEST_NAME = Campaign._meta.get_field("name").max_length or 0


def restore(owner: User, data: bytes | IO[bytes], taken: Container[str] = (), command_id: str = "") -> Campaign:
    """Raises a Refusal that says what is wrong with a file, and where. A name in `taken` gets "(restored)".

    A repeated `command_id` gives the campaign that it made before.
    """
    already_restored = entries.made_by(owner, command_id)
    if already_restored:
        return already_restored
    quotas.check_new_campaign(owner)
    with SpooledTemporaryFile(settings.MEGABYTE) as plain, SpooledTemporaryFile(settings.MEGABYTE) as spool:
        parts.unpack(BytesIO(data) if isinstance(data, bytes) else data, plain)
        try:
            file = export_file.read(plain)
            if file.version < VERSION:
                file = old_exports.upgraded(file, plain)
            about, shelves = _read_campaign(file)
            offsets = _spool_journal(file, about, shelves, spool)
            game = _rehearsal(file, about, shelves).game
            extras = writing.OutsideUndo(_read_notes(file), _read_portraits(file, about))
        except Damage as damage:
            raise invalid(f"This export is damaged, so nothing was restored. {damage}") from None
        quotas.check_new_campaign(owner, spool.tell())
        about.name = _free_name(about.name, taken)
        return writing.write(owner, about, game, _spooled(spool, offsets), extras, command_id)


def _read_campaign(file: ExportFile) -> tuple[About, Shelves]:
    with within("campaign"):
        about = read(About, file.campaign.read())
        need(about.name.strip() and len(about.name) <= LONGEST_NAME, "Its name is blank or too long")
        need(about.rules in RULE_SETS, f"There is no rule set called {about.rules[:60]!r}")
        need(about.next_number, "Its next number is 0")
        need(about.head <= len(file.journal), "Entries are missing from its journal")
    with within("library"):
        shelves = read(Shelves, file.library.read())
        for shelf in shelves:
            need(shelf in SHELVES, f"There is no shelf called {shelf[:60]!r}")
    need(len(file.characters) <= MOST_CHARACTERS, f"It has more than {MOST_CHARACTERS:,} characters")
    return about, shelves


def _rehearsal(file: ExportFile, about: About, shelves: Shelves) -> Rehearsal:
    """Each reads the characters anew, so that no two casts are in memory at once."""
    characters = []
    for place, part in enumerate(file.characters, 1):
        with within(f"characters, entry {place}"):
            characters.append(read(Character, part.read()))
    return Rehearsal(about, shelves, characters)


def _read_notes(file: ExportFile) -> list[ExportedNote]:
    need(len(file.notes) <= Note.MOST, f"It has more than {Note.MOST:,} notes")
    notes = []
    for place, part in enumerate(file.notes, 1):
        with within(f"notes, entry {place}"):
            note = read(ExportedNote, part.read())
            notes.append(note)
            need(note.after <= len(file.journal), "It follows an entry that the journal lacks")
            need(len(note.text) <= (Note.LONGEST_TITLE if note.starts_chapter else Note.LONGEST), "It is too long")
    return notes


def _read_portraits(file: ExportFile, about: About) -> dict[int, bytes]:
    pictures = {}
    for place, part in enumerate(file.portraits, 1):
        with within(f"portraits, entry {place}"):
            portrait = read(ExportedPortrait, part.read())
            need(0 < portrait.character < about.next_number, "The campaign has not given out its character's number")
            try:
                picture = b64decode(portrait.picture, validate=True)
            except ValueError:
                raise Damage("It is not in base 64.") from None
            need(is_a_portrait(picture), "It is no portrait")
            pictures[portrait.character] = picture
    return pictures


def _spool_journal(file: ExportFile, about: About, shelves: Shelves, spool: IO[bytes]) -> list[int]:
    """Undoes to the start, and redoes to the end. Gives the place in `spool` of each entry's rows."""
    journal = file.journal
    offsets = [0] * len(journal)
    done, whole = 0, sum(part.size for part in journal)
    walks: dict[Side, range] = {BEFORE: range(about.head - 1, -1, -1), AFTER: range(about.head, len(journal))}
    for side, places in walks.items():
        rehearsal = None
        for place in places:
            rehearsal = rehearsal or _rehearsal(file, about, shelves)
            offsets[place] = spool.tell()
            with within(f"journal, entry {place + 1}"):
                pickle.dump(_rehearsed(rehearsal, journal[place], side, is_first=place in (0, about.head)), spool)
            done += journal[place].size
            heavy.progress(done, whole)
    return offsets


def _rehearsed(rehearsal: Rehearsal, part: Part, side: Side, *, is_first: bool) -> Rows:
    step, events = _read_step(part)
    need(not (step.continues and is_first), "It continues no command")
    _rehearse(rehearsal, step, side)
    return _rows(rehearsal.game, step, events)


def _rehearse(rehearsal: Rehearsal, step: Step, side: Side) -> None:
    time = rehearsal.game.time
    with within("undo data"):
        rehearsal.apply(step.changes, side)
    if side == BEFORE:
        times = (rehearsal.game.time, time)
    else:
        times = (time, rehearsal.game.time)
    need((step.began, step.ended) == times and step.began <= step.ended, "Its times don't fit its undo data")
    with within("command"):
        commands.parse(step.command)


def _read_step(part: Part) -> tuple[Step, list[msgspec.Raw]]:
    """Its events and its characters' changes are most of it, and are left to be read one by one."""
    effort.spend(part.size // parts.BYTES_A_STEP)
    try:
        fields = msgspec.json.decode(part.read(), type=dict[str, msgspec.Raw])
        need(fields.keys() >= {"events", "changes"}, "It lacks its events or its undo data")
        events = msgspec.json.decode(fields["events"], type=list[msgspec.Raw])
        changes = msgspec.json.decode(fields["changes"], type=dict[str, msgspec.Raw])
        characters = msgspec.json.decode(changes.pop("characters", b"{}"), type=dict[int, msgspec.Raw])
    except ValueError as error:
        raise Damage(f"{str(error)[:200]}.") from None
    step = read(Step, documents.dump(fields | {"events": [], "changes": changes}))
    step.changes.characters = characters
    return step, events


def _rows(game: Game, step: Step, texts: list[msgspec.Raw]) -> Rows:
    events: list[Event] = []
    try:
        for text in texts:
            event = read_event(bytes(text))
            need(step.began <= event.time <= step.ended, "Its time is outside its entry")
            check_event(game, event)
            events.append(event)
    except (Damage, Refusal) as fault:
        raise Damage(f"event {len(events) + 1}: {fault}") from None
    need(all(place < len(events) for place in step.preview), "Its preview shows an event that it lacks")
    entry = (
        *(step.label, step.continues, step.began, step.ended, step.halt or "", step.remaining),
        *(documents.text(step.command), documents.text(step.summary)),
        documents.events_text((place, events[place]) for place in sorted(set(step.preview))),
        *(len(events), step.changes.pack()),
    )
    return entry, records.rows(records.by_character(events))


def _free_name(name: str, taken: Container[str]) -> str:
    """The name itself or, while that is taken, "NAME (restored)", "NAME (restored 2)" and so on."""
    free, tries = name, 0
    while free in taken:
        tries += 1
        mark = " (restored)" if tries == 1 else f" (restored {tries})"
        free = name[: LONGEST_NAME - len(mark)] + mark
    return free


def _spooled(spool: IO[bytes], offsets: list[int]) -> Iterator[Rows]:
    for offset in offsets:
        spool.seek(offset)
        yield pickle.load(spool)
