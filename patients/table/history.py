"""The end of the journal, as the table shows it: what Undo and Redo would do, and what came before the last command."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import msgspec

from campaigns.models import Campaign
from patients.engine.entries import PREVIEWED
from patients.journal import reading
from patients.journal.reading import Stored
from patients.page_parts.fragments import url
from patients.wording.summary import of_entries
from rules.settings import Settings
from rules.time import calendar

MOST_READ = 20
MOST_EARLIER = 6
LINES_AN_ENTRY = 3


class History(NamedTuple):
    recent: list[Stored]  # newest first
    redo: str  # the label of what Redo would bring back

    @property
    def last(self) -> Stored | None:
        return self.recent[0] if self.recent else None

    @property
    def undo(self) -> str:
        if not self.recent:
            return ""
        return self.recent[0].label


class Earlier(NamedTuple):
    """One line of the table's journal."""

    number: int
    date: str
    time: str
    text: str
    more: int = 0  # events for which it has no room
    entry_url: str = ""


def read(campaign: Campaign) -> History:
    found = reading.entries(campaign.pk, campaign.head + 1, MOST_READ)
    if found and found[0].number > campaign.head:
        return History(found[1:], found[0].label)
    return History(found, "")


def earlier(campaign_id: int, settings: Settings, history: History) -> list[Earlier]:
    """The commands before the last. A run of turns in which nothing happened is one line."""
    lines: list[Earlier] = []
    for are_plain_turns, run in groupby(history.recent[1:], reading.is_a_plain_turn):
        entries = list(run)
        if are_plain_turns and len(entries) > 1:
            line = _line(campaign_id, settings, entries[0])
            lines.append(line._replace(text=f"{len(entries)} turns pass.", entry_url=""))
        else:
            lines += [_line(campaign_id, settings, entry) for entry in entries[:MOST_EARLIER]]
        if len(lines) >= MOST_EARLIER:
            break
    return lines[:MOST_EARLIER]


def _line(campaign_id: int, settings: Settings, entry: Stored) -> Earlier:
    # An entry stays on the table for several clicks, so it is worded once. Large ones would fill the memory.
    if entry.event_count > PREVIEWED:
        return _worded(campaign_id, settings, entry)
    return _worded_once(campaign_id, settings, entry)


def _worded(campaign_id: int, settings: Settings, entry: Stored) -> Earlier:
    lines = reading.lines_of(msgspec.json.decode(entry.events)[:LINES_AN_ENTRY])
    text = " ".join(line.text for line in lines) or f"{entry.label}."
    more = entry.event_count - len(lines)
    summary = of_entries([entry.summary], settings, entry.ended) if more else []
    if summary:
        told = [f"{name}: {line}." for name, line in summary[:LINES_AN_ENTRY]]
        text = " ".join([f"{entry.label}.", *told])
    date, time = calendar.date(settings, entry.ended), calendar.time_of_day(settings, entry.ended)
    return Earlier(entry.number, date, time, text, more, url("entry", campaign_id, entry.number))


_worded_once = lru_cache(maxsize=2048)(_worded)
