"""What the last command did, and the few before it."""

from functools import lru_cache
from typing import NamedTuple

from patients.engine.entries import PREVIEWED
from patients.journal import reading
from patients.journal.reading import Line, Stored
from patients.page_parts.fragments import url, values
from patients.wording.summary import of_entries
from rules.game import Game
from rules.past.summary import FEW_EVENTS
from rules.settings import Settings
from rules.time import calendar
from rules.time.durations import spoken

FEW_LINES = 5
EARLIER_LINES = 3
_HALTS = {
    "dying": "The clock stopped: a hero fell.",
    "symptoms": "The clock stopped: symptoms have changed.",
    "note": "The clock stopped for a note.",
    "worse": "The clock stopped: a traveller is worse.",
    "gave_up": "Wounds remain: the healers can do no more.",
}


class Latest(NamedTuple):
    label: str
    passed: str
    halt: str
    summary: tuple[tuple[str, str], ...]
    lines: tuple[Line, ...]
    own_rolls: tuple[Line, ...]
    more: int
    entry_url: str
    rolls_url: str
    has_rolls: bool
    remaining: str
    go_on: str
    run_through: str
    do_url: str


class Earlier(NamedTuple):
    time: str
    text: str
    more: int
    entry_url: str


def latest(campaign_id: int, game: Game, entry: Stored) -> Latest:
    parts, lines = reading.parts(campaign_id, entry), reading.previewed(entry.events)
    summary = tuple(of_entries([part.summary for part in parts], game.settings, entry.ended))
    # Every line if they fit, else those that matter if they do, else the summary.
    shown = lines if len(lines) <= FEW_LINES else tuple(line for line in lines if not line.minor)
    is_whole = len(shown) <= FEW_LINES and entry.event_count == len(lines) and not entry.continues
    says_little = len(shown) <= 1 < len(lines)  # no more than that time passed
    shown = shown[:FEW_EVENTS] if (is_whole and not says_little) or not summary else ()
    rest = {"do": "advance", "by": f"{entry.remaining} seconds"}
    return Latest(
        entry.label,
        spoken(entry.ended - parts[0].began) if entry.ended > parts[0].began else "",
        _HALTS.get(entry.halt, ""),
        () if shown else summary,
        shown,
        () if shown else _own_rolls(game, entry),
        entry.event_count - len(shown),
        url("entry", campaign_id, entry.number),
        url("rolls", campaign_id),
        any(line.dice for line in lines) and not entry.continues,
        spoken(entry.remaining) if entry.remaining and entry.halt != "note" and not game.underway.journey else "",
        values(rest),
        values(rest | {"through": True, "confirmed": True}) if entry.halt == "dying" else "",
        url("do", campaign_id),
    )


def _own_rolls(game: Game, entry: Stored) -> tuple[Line, ...]:
    """What came of the few rolls that players made, which a summary may pass over. Many are left to the summary."""
    rollers = {one.name for one in game.cast.principals() if one.own_dice}
    found = reading.rolled_by(entry.events, rollers) if rollers else ()
    return found if len(found) <= FEW_LINES else ()


def earlier(campaign_id: int, game: Game, entry: Stored) -> Earlier:
    """Worded once, since an entry stays on the board for a dozen clicks. Large ones would fill the memory."""
    word = _earlier if entry.event_count <= PREVIEWED else _earlier.__wrapped__
    return word(campaign_id, game.settings, entry)


@lru_cache(maxsize=2048)
def _earlier(campaign_id: int, settings: Settings, entry: Stored) -> Earlier:
    lines = reading.previewed(entry.events, EARLIER_LINES)
    text, more = " ".join(line.text for line in lines) or f"{entry.label}.", entry.event_count - len(lines)
    if more and (summary := of_entries([entry.summary], settings, entry.ended)):
        text = " ".join([f"{entry.label}.", *(f"{name}: {line}." for name, line in summary[:EARLIER_LINES])])
    return Earlier(calendar.time_of_day(settings, entry.ended), text, more, url("entry", campaign_id, entry.number))
