"""Just now: what the last command did, and what the GM may want to do about it."""

from itertools import takewhile
from typing import NamedTuple

from django.utils.safestring import SafeString

from patients.engine import documents
from patients.journal import reading
from patients.journal.reading import Line, Stored
from patients.page_parts.fragments import url, values
from patients.page_parts.pieces import piece
from patients.table.history import History
from patients.table.rows import Button
from patients.table.saves import SaveTable, save_table
from patients.wording import words
from patients.wording.sentences import HALTS, sentence
from patients.wording.summary import of_entries
from rules import events as e
from rules.game import Game
from rules.past.summary import FEW_EVENTS
from rules.time.durations import spoken

FEW_LINES = 5
MOST_EVENTS_READ = 1500  # enough for a blow on a whole fight; of a longer entry, only the first are read


class Latest(NamedTuple):
    """It tells either `lines`, or a `summary` under its `highlights`, or a table of `saves`."""

    label: str
    passed: str
    halt: str
    lines: tuple[Line, ...]
    highlights: tuple[Line, ...]
    summary: tuple[tuple[str, str], ...]
    saves: SaveTable | None
    reminders: tuple[str, ...]  # of rules that the GM must apply; a summary has them in its lines
    buttons: tuple[Button, ...]
    has_more: bool
    has_rolls: bool
    entry_url: str
    rolls_url: str
    do_url: str


def events_of(campaign_id: int, entry: Stored | None) -> list[e.Event]:
    if not entry:
        return []
    if entry.event_count > MOST_EVENTS_READ:
        return reading.first_events(entry)
    return [event for _, event in documents.placed(reading.every_event(campaign_id, entry))]


def render(campaign_id: int, game: Game, history: History, events: list[e.Event]) -> SafeString:
    """`events` are the last entry's, from `events_of`."""
    if not history.last:
        return SafeString()
    return piece("table/side.html#latest", _latest(campaign_id, game, history, history.last, events))


def _latest(campaign_id: int, game: Game, history: History, entry: Stored, events: list[e.Event]) -> Latest:
    parts = reading.parts(campaign_id, entry)
    seconds = entry.ended - parts[0].began
    table = None
    if not seconds:
        table = save_table(events)

    summary: tuple[tuple[str, str], ...] = ()
    lines: tuple[Line, ...] = ()
    if not table:
        summary = tuple(of_entries([part.summary for part in parts], game.settings, entry.ended))
        lines = _lines(entry, has_summary=bool(summary))

    highlights: tuple[Line, ...] = ()
    reminders: tuple[str, ...] = ()
    if summary and not lines:
        highlights = _highlights(game, events)
    else:
        summary = ()
        reminders = _reminders(events)

    return Latest(
        label=entry.label,
        passed=spoken(seconds) if seconds else "",
        halt=HALTS.get(entry.halt, ""),
        lines=lines,
        highlights=highlights,
        summary=summary,
        saves=table,
        reminders=reminders,
        buttons=(*_ways_to_go_on(game, entry), *_penalty_rolls(game, history)),
        has_more=entry.event_count > len(lines) + len(reminders),
        has_rolls=not entry.continues and any(map(_has_dice, events)),
        entry_url=url("entry", campaign_id, entry.number),
        rolls_url=url("rolls", campaign_id),
        do_url=url("do", campaign_id),
    )


def _has_dice(event: e.Event) -> bool:
    return any(roll.number >= 0 for roll in event.rolls())


def _lines(entry: Stored, has_summary: bool) -> tuple[Line, ...]:
    """Every line if they fit, or else those that matter if they do. None if the summary tells it better."""
    events = reading.first_events(entry)
    every_line = [reading.line_of(event) for event in events if not isinstance(event, e.Reminded)]
    lines = every_line
    if len(lines) > FEW_LINES:
        lines = [line for line in lines if not line.minor]
    if has_summary:
        is_whole = len(lines) <= FEW_LINES and entry.event_count == len(events) and not entry.continues
        has_a_line_for_each = any(isinstance(event, e.PatchUpEnded) for event in events)
        says_little = len(lines) <= 1 < len(every_line)  # no more than that time passed
        if says_little or has_a_line_for_each or not is_whole:
            return ()
    return tuple(lines[:FEW_EVENTS])


def _reminders(events: list[e.Event]) -> tuple[str, ...]:
    """Each once, though it comes with every roll of its case (Z6)."""
    said = dict.fromkeys(sentence(event) for event in events if isinstance(event, e.Reminded))
    return tuple(said)[:FEW_EVENTS]


def _highlights(game: Game, events: list[e.Event]) -> tuple[Line, ...]:
    """What a summary passes over: how a treatment went, what was learned, and what came of players' own rolls.

    Where there are many, they are left to it.
    """
    rollers = {character.name for character in game.cast.principals() if character.own_dice}

    # Patch up's lines tell its treatments already.
    is_a_patch_up = any(isinstance(event, e.PatchUpEnded) for event in events)

    def is_a_treatment(event: e.Event) -> bool:
        return isinstance(event, e.Treated) and event.roll is not None and not is_a_patch_up

    def is_a_players_roll(event: e.Event) -> bool:
        return any(roll.kind != "amount" and words.roller(roll.key)[0] in rollers for roll in event.rolls())

    def is_a_healers_work(event: e.Event) -> bool:
        return is_a_treatment(event) or (isinstance(event, e.Learned) and event.finding is not None)

    everything = [event for event in events if is_a_healers_work(event) or is_a_players_roll(event)]
    healers_work = list(filter(is_a_healers_work, everything))
    for chosen in (everything, healers_work, list(filter(is_a_treatment, healers_work))):
        if len(chosen) <= FEW_LINES:
            return tuple(map(reading.line_of, chosen))
    return ()


def _ways_to_go_on(game: Game, entry: Stored) -> list[Button]:
    """After the clock has halted. A note and a journey have a strip of their own for that."""
    if not entry.remaining or entry.halt == "note" or game.underway.journey:
        return []
    rest = {"do": "advance", "by": f"{entry.remaining} seconds"}
    buttons = [Button(f"Go on for {spoken(entry.remaining)}", values(rest))]
    if entry.halt == "dying":
        buttons.append(Button("Run through", values(rest | {"through": True, "confirmed": True}), quiet=True))
    return buttons


def _penalty_rolls(game: Game, history: History) -> list[Button]:
    """Offered for the last blow alone, and still for its other victims once the GM has rolled for one (H5)."""
    offered = [character for character in game.cast.at_hand.values() if character.penalty_offer]
    if not offered:
        return []
    rolled_already = len(list(takewhile(_is_a_penalty_roll, history.recent)))
    if rolled_already == len(history.recent):
        return []
    blow = reading.first_events(history.recent[rolled_already])
    hurt = {event.who.number for event in blow if isinstance(event, e.Hurt)}

    buttons = []
    for character in offered:
        if character.number in hurt:
            command = values({"do": "roll_penalty", "patient": character.name})
            title = f"Roll {character.penalty_offer} dice against Physical for a wound penalty"
            buttons.append(Button(f"Roll penalty for {character.name}", command, title, quiet=True))
    return buttons[:FEW_EVENTS]


def _is_a_penalty_roll(entry: Stored) -> bool:
    events = reading.first_events(entry)
    return bool(events) and isinstance(events[0], e.PenaltyRolled)
