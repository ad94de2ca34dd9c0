"""A chapter told by the day, as plain text. The players' form is made of nothing but what their phones may show."""

import re
from collections.abc import Iterator
from itertools import groupby

from campaigns.models import Campaign
from patients import engine
from patients.engine import documents
from patients.engine.entries import PREVIEWED
from patients.engine.store import settings_of
from patients.journal import reading
from patients.journal.chapters import Chapter, notes_of, times_of
from patients.player.journal import for_everyone
from patients.recaps import towns
from patients.wording.sentences import sentence
from patients.wording.summary import of_entries
from rules import events as e
from rules.game import Game
from rules.past.summary import Summary
from rules.settings import Settings
from rules.time import calendar
from rules.values import effort

MOST_ENTRIES = 2_000
_MEMORABLE = (
    e.StatusChanged,
    e.CaseBegan,
    e.CaseEnded,
    e.SymptomsChanged,
    e.Diagnosed,
    e.Treated,
    e.Travelled,
    e.Injured,
    e.InjuryEnded,
)
# Only these are read. Most of a journal is blows and healing, which a recap leaves out.
_KINDS_READ = {event.kind for event in (*_MEMORABLE, e.ScheduleCame, e.ClueLearned, e.Learned, e.FightChanged)}
_A_KIND_READ = re.compile(f'"(?:{"|".join(_KINDS_READ)})",')  # as it stands in an entry's JSON
_NO_SUMMARY = documents.text(Summary())

Told = tuple[int, str]  # a time, and a line


def for_players(campaign: Campaign, chapter: Chapter) -> str:
    """Its title is the GM's own words, so it stays out."""
    game = engine.load(campaign)
    told = []
    for entry in for_everyone(campaign, game, _first(chapter), chapter.last):
        told += [(entry["time"], line) for line in entry["lines"]]
    return "\n\n".join([_text(campaign, chapter, chapter.plain_title, told), *_towns(campaign, game, chapter)])


def _towns(campaign: Campaign, game: Game, chapter: Chapter) -> list[str]:
    """How each shown town stood at the chapter's end (M7)."""
    ended = game.time
    if chapter.end:
        ended = times_of(campaign, [chapter.end])[chapter.end.pk]
    return towns.paragraphs(game, ended)


def for_the_gm(campaign: Campaign, chapter: Chapter) -> str:
    settings, first = settings_of(campaign), _first(chapter)
    # By the entry that each stands in or after, and then by a note's own order.
    placed: dict[tuple[int, int], list[Told]] = {}
    if first <= chapter.last:
        entries = reading.entries(campaign.pk, chapter.last, chapter.last - first + 1)
        for entry in filter(_may_have_news, entries):
            placed[entry.number, 0] = list(_told(campaign, settings, entry))

    notes = notes_of(campaign).filter(starts_chapter=False, after__gte=first - 1)
    if chapter.end:
        notes = notes.filter(after__lte=chapter.end.after)
    its_notes = [note for note in notes if chapter.holds(note)]
    times = times_of(campaign, its_notes)
    for note in its_notes:
        placed[note.after, note.pk] = [(times[note.pk], f"Note: {note.text}")]

    told = []
    for place in sorted(placed):
        told += placed[place]
    return _text(campaign, chapter, chapter.title, told)


def _first(chapter: Chapter) -> int:
    return max(chapter.first, chapter.last - MOST_ENTRIES + 1)


def _may_have_news(entry: reading.Stored) -> bool:
    """A quick look at its text, which spares most entries from being read."""
    has_more_events = entry.event_count > PREVIEWED
    return has_more_events or entry.summary != _NO_SUMMARY or bool(_A_KIND_READ.search(entry.events))


def _told(campaign: Campaign, settings: Settings, entry: reading.Stored) -> Iterator[Told]:
    """An entry with a summary is told by that, and by what it leaves out."""
    summary = of_entries([entry.summary], settings, entry.ended, with_notes=False)
    stored = reading.highlights(campaign.pk, entry)
    events = documents.placed((place, kind, fields) for place, kind, fields in stored if kind in _KINDS_READ)
    effort.spend(len(summary) + len(events))
    for _, event in events:
        if _is_worth_telling(event, bool(summary)):
            yield event.time, sentence(event)
    if summary:
        yield entry.ended, " ".join([f"{entry.label}.", *(f"{name}: {line}." for name, line in summary)])


def _is_worth_telling(event: e.Event, has_summary: bool) -> bool:
    """It is asked only about the kinds in `_KINDS_READ`."""
    match event:
        case e.ScheduleCame():
            return bool(event.note)
        case e.ClueLearned():
            return event.told_by is None
        case e.Learned():
            return event.finding is not None
        case e.FightChanged():
            return event.how != "reordered"
    return not has_summary and isinstance(event, _MEMORABLE)


def _text(campaign: Campaign, chapter: Chapter, title: str, told: list[Told]) -> str:
    settings = settings_of(campaign)
    paragraphs = [f"{campaign.name}, {title}"]
    if _first(chapter) > chapter.first:
        paragraphs.append(f"(Only its last {MOST_ENTRIES:,} entries are told.)")
    if not told:
        paragraphs.append("Nothing to tell.")
    for day, of_that_day in groupby(told, lambda timed_line: calendar.date(settings, timed_line[0])):
        lines = [day]
        for _, line in of_that_day:
            # A line that repeats is told once.
            if lines[-1] != f"- {line}":
                lines.append(f"- {line}")
        paragraphs.append("\n".join(lines))
    return "\n\n".join(paragraphs)
