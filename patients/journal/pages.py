"""One page of the journal: its entries, with the notes and chapter titles that stand between them, newest first."""

from dataclasses import dataclass, field

import msgspec

from campaigns.models import Campaign
from patients.engine import documents
from patients.journal import reading, search
from patients.journal.chapters import Chapter, notes_of, times_of
from patients.journal.reading import Line, Stored
from patients.models import Note
from patients.wording.summary import Lines, of_entries
from rules.settings import Settings
from rules.time import calendar

ENTRIES_A_PAGE = 30
LINES_AN_ENTRY = 12


@dataclass
class Item:
    """An entry, or a note that follows the entry of this number."""

    number: int
    at: int
    time: str
    note: Note | None = None
    label: str = ""
    continues: bool = False
    summary: Lines = field(default_factory=list)
    lines: list[tuple[str, Line]] = field(default_factory=list)  # each with its time, if that is not the entry's
    more: int = 0  # events that are not shown
    is_a_plain_turn: bool = False
    earlier_turns: list["Item"] = field(default_factory=list)  # the plain turns that are folded into this one

    @property
    def place(self) -> tuple[int, int]:
        if self.note:
            return self.number, self.note.pk
        return self.number, 0


@dataclass
class Day:
    date: str
    items: list[Item]


@dataclass(frozen=True)
class JournalPage:
    parts: list[Chapter | Day]
    older: int | None  # the entry with which the next page starts


def whole(campaign: Campaign, settings: Settings, chapters: list[Chapter], last: int) -> JournalPage:
    entries, older = _one_page(reading.entries(campaign.pk, last, ENTRIES_A_PAGE + 1))
    items = _note_items(campaign, settings, _notes_between(campaign, older, last))
    for entry in entries:
        item = _entry_item(settings, entry)
        item.is_a_plain_turn = reading.is_a_plain_turn(entry)
        items.append(item)
    return JournalPage(_in_order(settings, items, chapters), older)


def about(campaign: Campaign, settings: Settings, character: int, last: int) -> JournalPage:
    entries, older = _one_page(reading.entries_about(campaign.pk, character, last, ENTRIES_A_PAGE + 1))
    items = [_entry_item(settings, entry, for_one=True) for entry in entries]
    return JournalPage(_in_order(settings, items, []), older)


def matching(
    campaign: Campaign, settings: Settings, terms: list[search.Term], character: int | None, last: int
) -> JournalPage:
    """Notes are about nobody, so a search for one character leaves them out."""
    numbers = search.find(campaign, terms, character, last, ENTRIES_A_PAGE + 1)
    entries, older = _one_page(reading.numbered(campaign.pk, numbers))
    items = []
    for entry in entries:
        item = _entry_item(settings, entry)
        # A long entry shows only its summary, which may not be what was found.
        if item.more:
            hits = _hits(campaign, entry, terms, character)
            if hits:
                item.summary = []
                item.lines = _timed(settings, entry, hits)
        items.append(item)
    if not character:
        notes = [note for note in _notes_between(campaign, older, last) if search.has_all(note.text, terms)]
        items += _note_items(campaign, settings, notes)
    return JournalPage(_in_order(settings, items, []), older)


def _one_page(found: list[Stored]) -> tuple[list[Stored], int | None]:
    """One more than a page was asked for, to learn where the next one starts."""
    if len(found) > ENTRIES_A_PAGE:
        return found[:ENTRIES_A_PAGE], found[-1].number
    return found, None


def _notes_between(campaign: Campaign, older: int | None, last: int) -> list[Note]:
    notes = notes_of(campaign).filter(after__gt=older or -1)
    # The newest page also has the notes that follow undone entries.
    if last < campaign.head:
        notes = notes.filter(after__lte=last)
    return list(notes)


def _in_order(settings: Settings, items: list[Item], chapters: list[Chapter]) -> list[Chapter | Day]:
    chapter_by_title = {chapter.start: chapter for chapter in chapters if chapter.start}
    parts: list[Chapter | Day] = []
    day = None
    for item in sorted(items, key=lambda item: item.place, reverse=True):
        date = calendar.date(settings, item.at)
        if item.note in chapter_by_title:
            parts.append(chapter_by_title[item.note])
            day = None
        elif day is None or day.date != date:
            day = Day(date, [item])
            parts.append(day)
        elif item.is_a_plain_turn and day.items[-1].is_a_plain_turn:
            day.items[-1].earlier_turns.append(item)
        else:
            day.items.append(item)
    return parts


def _entry_item(settings: Settings, entry: Stored, *, for_one: bool = False) -> Item:
    """With `for_one`, the entry holds one character's events, and its summary of everyone is not wanted."""
    events = msgspec.json.decode(entry.events)
    lines = reading.lines_of(events[:LINES_AN_ENTRY])
    item = Item(entry.number, entry.ended, calendar.time_of_day(settings, entry.ended))
    item.label = entry.label
    item.continues = entry.continues
    item.lines = _timed(settings, entry, lines)
    if for_one:
        item.more = len(events) - len(lines)
    else:
        item.more = entry.event_count - len(lines)
        if item.more:
            item.summary = of_entries([entry.summary], settings, entry.ended)
    return item


def _hits(campaign: Campaign, entry: Stored, terms: list[search.Term], character: int | None) -> tuple[Line, ...]:
    """The first of an entry's lines that answer the whole query."""
    hits = []
    for stored in reading.all_events(campaign.pk, entry.number, character):
        ((_, event),) = documents.placed([stored])
        if search.is_a_hit(event, terms):
            hits.append(reading.line_of(event))
        if len(hits) == LINES_AN_ENTRY:
            break
    return tuple(hits)


def _timed(settings: Settings, entry: Stored, lines: tuple[Line, ...]) -> list[tuple[str, Line]]:
    timed = []
    for line in lines:
        if line.time == entry.ended:
            timed.append(("", line))
        else:
            timed.append((calendar.moment(settings, line.time, entry.ended), line))
    return timed


def _note_items(campaign: Campaign, settings: Settings, notes: list[Note]) -> list[Item]:
    times = times_of(campaign, notes)
    return [Item(note.after, times[note.pk], calendar.time_of_day(settings, times[note.pk]), note) for note in notes]
