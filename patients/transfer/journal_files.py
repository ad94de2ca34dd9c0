"""The journal as Markdown and as CSV. Whatever people typed stays text in both."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator

from campaigns.models import Campaign
from patients.engine import documents
from patients.engine.store import settings_of
from patients.journal import words
from patients.journal.sentences import sentence
from patients.transfer.reading import journal
from rules.events import KINDS, Event
from rules.time import calendar

HEADER = ("Date", "Time", "Seconds", "Entry", "Command", "Characters", "Event", "Dice")
_MARKUP = re.compile(r"[\\`*_\[\]<>&~|#$^]")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")

Line = tuple[int, str, Event]  # with its entry's number and label


def lines(campaign: Campaign, character: int | None) -> Iterator[Line]:
    """Every event that has not been undone."""
    for entry, events in journal(campaign, "number", "label", last=campaign.head, character=character):
        for _, kind, fields in events:
            yield entry["number"], entry["label"], documents.adapter(KINDS[kind]).validate_json(bytes(fields))


def as_markdown(campaign: Campaign, title: str, lines: Iterable[Line]) -> Iterator[str]:
    settings, day = settings_of(campaign), None
    yield f"# {_markdown_text(title)}\n"
    for _, _, event in lines:
        if day != (day := calendar.day_of(settings, event.time)):
            yield f"\n## {_markdown_text(calendar.date(settings, event.time))}\n\n"
        text = f"{sentence(event)} ({dice})" if (dice := _dice(event)) else sentence(event)
        yield f"- **{calendar.time_of_day(settings, event.time)}** {_markdown_text(text)}\n"


def as_csv(campaign: Campaign, title: str, lines: Iterable[Line]) -> Iterator[str]:
    settings = settings_of(campaign)
    yield "\N{BYTE ORDER MARK}" + _csv_row(HEADER)  # without the mark, Excel misreads accents
    for number, label, event in lines:
        when = calendar.date(settings, event.time), calendar.time_of_day(settings, event.time), event.time
        people = ", ".join(dict.fromkeys(tag.name for tag in event.people()))
        yield _csv_row((*when, number, label, people, sentence(event), _dice(event)))


FORMATS: dict[str, tuple[str, Callable[[Campaign, str, Iterable[Line]], Iterator[str]]]] = {
    "md": ("text/markdown; charset=utf-8", as_markdown),
    "csv": ("text/csv; charset=utf-8", as_csv),
}


def _dice(event: Event) -> str:
    return "; ".join(words.faces(roll) for roll in event.rolls())


def _markdown_text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _csv_row(cells: Iterable[str | int]) -> str:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    row = io.StringIO()
    safe = (f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in cells)
    csv.writer(row, quoting=csv.QUOTE_NONNUMERIC).writerow(safe)
    return row.getvalue()
