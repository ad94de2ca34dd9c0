"""A chapter told by the day, as plain text. The players' form is made of nothing but what their phones may show."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from campaigns.models import Campaign
from patients.engine import documents
from patients.engine.store import settings_of
from patients.journal import reading
from patients.journal.chapters import Chapter, notes_of, times_of
from patients.player.journal import for_everyone
from patients.wording.sentences import sentence
from patients.wording.summary import of_entries
from rules import events as e
from rules.settings import Settings
from rules.time import calendar
from rules.values import effort

MOST_ENTRIES = 2_000
_MEMORABLE = (e.StatusChanged, e.CaseBegan, e.CaseEnded, e.SymptomsChanged, e.Diagnosed, e.Treated, e.Travelled)

Told = tuple[int, str]  # a time, and a line


def for_players(campaign: Campaign, chapter: Chapter) -> str:
    """Its title is the GM's own words, so it stays out."""
    entries = for_everyone(campaign, _first(chapter), chapter.last)
    return _text(campaign, chapter, chapter.plain_title, ((time, line) for _, time, lines in entries for line in lines))


def for_the_gm(campaign: Campaign, chapter: Chapter) -> str:
    settings, first = settings_of(campaign), _first(chapter)
    entries = reading.entries(campaign.pk, chapter.last, chapter.last - first + 1) if first <= chapter.last else []
    effort.spend(len(entries))
    placed = [((entry.number, 0), list(_told(campaign, settings, entry))) for entry in entries]
    notes = notes_of(campaign).filter(starts_chapter=False, after__gte=first - 1)
    held = [
        note for note in (notes.filter(after__lte=chapter.end.after) if chapter.end else notes) if chapter.holds(note)
    ]
    times = times_of(campaign, held)
    placed += [((note.after, note.pk), [(times[note.pk], f"Note: {note.text}")]) for note in held]
    return _text(campaign, chapter, chapter.title, (told for _, lines in sorted(placed) for told in lines))


def _first(chapter: Chapter) -> int:
    return max(chapter.first, chapter.last - MOST_ENTRIES + 1)


def _told(campaign: Campaign, settings: Settings, entry: reading.Stored) -> Iterator[Told]:
    """An entry with a summary is told by that, and by what it leaves out."""
    summary = of_entries([entry.summary], settings, entry.ended, with_notes=False)
    for _, event in documents.placed(reading.highlights(campaign.pk, entry)):
        if _is_worth_telling(event, bool(summary)):
            yield event.time, sentence(event)
    if summary:
        yield entry.ended, " ".join([f"{entry.label}.", *(f"{name}: {line}." for name, line in summary)])


def _is_worth_telling(event: e.Event, has_summary: bool) -> bool:
    match event:
        case e.ScheduleCame():
            return bool(event.note)
        case e.Learned():
            return event.finding is not None
        case e.FightChanged():
            return event.how != "reordered"
    return not has_summary and isinstance(event, _MEMORABLE)


def _text(campaign: Campaign, chapter: Chapter, title: str, told: Iterable[Told]) -> str:
    settings, parts = settings_of(campaign), [f"{campaign.name}, {title}"]
    if _first(chapter) > chapter.first:
        parts.append(f"(Only its last {MOST_ENTRIES:,} entries are told.)")
    days = [
        "\n".join([day, *(f"- {line}" for line, _ in groupby(line for _, line in same))])
        for day, same in groupby(told, lambda one: calendar.date(settings, one[0]))
    ]
    return "\n\n".join(parts + (days or ["Nothing to tell."]))
