"""The journal as Markdown and as CSV. Whatever people typed stays text in both."""

import csv
import heapq
import io
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from campaigns.models import Campaign
from patients.engine import documents
from patients.engine.store import settings_of
from patients.journal.chapters import notes_of, times_of
from patients.transfer.reading import journal
from patients.wording import words
from patients.wording.sentences import sentence
from rules.events import KINDS
from rules.time import calendar

HEADER = ("Date", "Time", "Seconds", "Entry", "Command", "Characters", "Event", "Dice")
_MARKUP = re.compile(r"[\\`*_\[\]<>&~|#$^]")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")


class Line(NamedTuple):
    time: int
    entry: int
    label: str
    text: str
    people: str = ""
    dice: str = ""


def lines(campaign: Campaign, character: int | None) -> Iterator[Line]:
    """Every event that has not been undone. The whole journal has the GM's notes and chapters too."""
    events = _events(campaign, character)
    if character:
        return events
    return heapq.merge(events, _notes(campaign), key=lambda line: line.entry)


def _events(campaign: Campaign, character: int | None) -> Iterator[Line]:
    for entry, events in journal(campaign, "number", "label", last=campaign.head, character=character):
        for _, kind, fields in events:
            event = documents.adapter(KINDS[kind]).validate_json(bytes(fields))
            people = ", ".join(dict.fromkeys(tag.name for tag in event.people()))
            dice = "; ".join(words.faces(roll) for roll in event.rolls())
            yield Line(event.time, entry["number"], entry["label"], sentence(event), people, dice)


def _notes(campaign: Campaign) -> Iterator[Line]:
    notes = list(notes_of(campaign))
    times = times_of(campaign, notes)
    for note in notes:
        label = "New chapter" if note.starts_chapter else "Note"
        yield Line(times[note.pk], min(note.after, campaign.head), label, f"{label}: {note.text}".removesuffix(": "))


def as_markdown(campaign: Campaign, title: str, lines: Iterable[Line]) -> Iterator[str]:
    settings, day = settings_of(campaign), None
    yield f"# {_markdown_text(title)}\n"
    for line in lines:
        if calendar.day_of(settings, line.time) != day:
            day = calendar.day_of(settings, line.time)
            yield f"\n## {_markdown_text(calendar.date(settings, line.time))}\n\n"
        if line.dice:
            text = f"{line.text} ({line.dice})"
        else:
            text = line.text
        yield f"- **{calendar.time_of_day(settings, line.time)}** {_markdown_text(text)}\n"


def as_csv(campaign: Campaign, title: str, lines: Iterable[Line]) -> Iterator[str]:
    settings = settings_of(campaign)
    yield "\N{BYTE ORDER MARK}" + _csv_row(HEADER)  # without the mark, Excel misreads accents
    for line in lines:
        when = calendar.date(settings, line.time), calendar.time_of_day(settings, line.time), line.time
        yield _csv_row((*when, line.entry, line.label, line.people, line.text, line.dice))


FORMATS: dict[str, tuple[str, Callable[[Campaign, str, Iterable[Line]], Iterator[str]]]] = {
    "md": ("text/markdown; charset=utf-8", as_markdown),
    "csv": ("text/csv; charset=utf-8", as_csv),
}


def _markdown_text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _csv_row(cells: Iterable[str | int]) -> str:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    row = io.StringIO()
    safe = (f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in cells)
    csv.writer(row, quoting=csv.QUOTE_NONNUMERIC).writerow(safe)
    return row.getvalue()
