"""One page of the journal: its entries, with the notes and chapter titles that stand between them, newest first."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

import msgspec

from campaigns.models import Campaign
from patients.journal import reading, search
from patients.journal.chapters import Chapter, notes_of, times_of
from patients.models import Note
from patients.wording.summary import of_entries
from rules.settings import Settings
from rules.time import calendar

ENTRIES_A_PAGE = 30
LINES_AN_ENTRY = 12

Item = dict[str, Any]  # an entry or a note, as the template shows it


@dataclass(frozen=True)
class Leaf:
    """`parts` are chapter titles and days. `older` is the entry with which the next page starts."""

    parts: list[Chapter | tuple[str, list[Item]]]
    older: int | None


def whole(campaign: Campaign, settings: Settings, chapters: list[Chapter], last: int) -> Leaf:
    found = reading.entries(campaign.pk, last, ENTRIES_A_PAGE + 1)
    shown, older = _split(found)
    items = [_entry(settings, entry) for entry in shown] + _notes(campaign, settings, _between(campaign, older, last))
    return Leaf(_in_order(settings, items, chapters), older)


def about(campaign: Campaign, settings: Settings, character: int, last: int) -> Leaf:
    shown, older = _split(reading.entries_about(campaign.pk, character, last, ENTRIES_A_PAGE + 1))
    return Leaf(_in_order(settings, [_entry(settings, entry, is_whole=True) for entry in shown], []), older)


def matching(campaign: Campaign, settings: Settings, terms: list[str], last: int) -> Leaf:
    shown, older = _split(reading.numbered(campaign.pk, search.find(campaign, terms, last, ENTRIES_A_PAGE + 1)))
    items = [_entry(settings, entry) | _hits(campaign, settings, entry, terms) for entry in shown]
    notes = [note for note in _between(campaign, older, last) if search.has_all(note.text, terms)]
    return Leaf(_in_order(settings, items + _notes(campaign, settings, notes), []), older)


def _between(campaign: Campaign, older: int | None, last: int) -> list[Note]:
    """The newest page also has the notes that follow undone entries."""
    notes = notes_of(campaign).filter(after__gt=older or -1)
    return list(notes.filter(after__lte=last) if last < campaign.head else notes)


def _split(found: list[reading.Stored]) -> tuple[list[reading.Stored], int | None]:
    return found[:ENTRIES_A_PAGE], found[-1].number if len(found) > ENTRIES_A_PAGE else None


def _in_order(settings: Settings, items: list[Item], chapters: list[Chapter]) -> list[Chapter | tuple[str, list[Item]]]:
    starting = {chapter.start.pk: chapter for chapter in chapters if chapter.start}

    def part_of(item: Item) -> Chapter | str:
        return starting.get(item["place"][1]) or calendar.date(settings, item["at"])

    newest_first = sorted(items, key=lambda item: item["place"], reverse=True)
    return [(part, list(same)) if isinstance(part, str) else part for part, same in groupby(newest_first, part_of)]


def _entry(settings: Settings, entry: reading.Stored, *, is_whole: bool = False) -> Item:
    events = msgspec.json.decode(entry.events)
    lines = reading.lines_of(events[:LINES_AN_ENTRY])
    more = (len(events) if is_whole else entry.event_count) - len(lines)
    return _placed(settings, entry.number, 0, entry.ended) | {
        "label": entry.label,
        "continues": entry.continues,
        "summary": of_entries([entry.summary], settings, entry.ended) if more and not is_whole else [],
        "lines": _timed(settings, entry, lines),
        "more": more,
    }


def _hits(campaign: Campaign, settings: Settings, entry: reading.Stored, terms: list[str]) -> Item:
    """A long entry shows only its summary, which may not be what was found."""
    if entry.event_count <= LINES_AN_ENTRY:
        return {}
    lines = reading.lines_of(reading.highlights(campaign.pk, entry))
    found = tuple(line for line in lines if search.has_all(line.text, terms))[:LINES_AN_ENTRY]
    return {"summary": [], "lines": _timed(settings, entry, found)} if found else {}


def _timed(
    settings: Settings, entry: reading.Stored, lines: tuple[reading.Line, ...]
) -> list[tuple[str, reading.Line]]:
    return [
        (calendar.moment(settings, line.time, entry.ended) if line.time != entry.ended else "", line) for line in lines
    ]


def _notes(campaign: Campaign, settings: Settings, notes: list[Note]) -> list[Item]:
    times = times_of(campaign, notes)
    return [_placed(settings, note.after, note.pk, times[note.pk]) | {"note": note} for note in notes]


def _placed(settings: Settings, number: int, note: int, time: int) -> Item:
    return {"number": number, "place": (number, note), "at": time, "time": calendar.time_of_day(settings, time)}
