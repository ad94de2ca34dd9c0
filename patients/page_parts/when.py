"""A time to come, as a GM says it: "3 days", "tomorrow at dawn", "Day 12, 14:00", "3 Mirtul"."""

import datetime
import re
from contextlib import suppress

from rules.game import Game
from rules.time import calendar, dates, durations
from rules.time.durations import DAY, HOUR, MINUTE

_AT = re.compile(
    r"(?P<day>.*?)[ ,]*(?:\bat )?\b(?:(?P<word>dawn|noon|midnight)"
    r"|(?P<hour>[0-9]{1,2})(?::(?P<minute>[0-9]{2})|(?= ?[ap]m)) ?(?P<half>[ap]m)?)"
)


def seconds_until(game: Game, typed: str) -> int:
    """Raises ValueError with a sentence. A day with no time of day is at this one."""
    text = " ".join(typed.lower().split())
    today, now = calendar.day_of(game.settings, game.time), _into_the_day(game)
    at = _AT.fullmatch(text)
    day = (at["day"] if at else text).removeprefix("in ").removeprefix("on ")
    if at and not day:
        return (_time_of_day(game, at) - now) % DAY or DAY
    if day in ("today", "tonight", "tomorrow"):
        seconds = DAY if day == "tomorrow" else 0
    elif numbered := re.fullmatch(r"day ([0-9]{1,6})", day):
        seconds = (int(numbered[1]) - 1 - today) * DAY
    elif (dated := _day_of_the_date(game, day)) is not None:
        seconds = (dated - today) * DAY
    else:
        seconds = _length(game, day, typed)
    if at:
        if seconds % DAY:
            raise ValueError("A time of day goes with whole days, as in “3 days at 14:00”.")
        seconds += _time_of_day(game, at) - now
    if seconds <= 0:
        raise ValueError(f"That is not in the future: it is now {calendar.moment(game.settings, game.time)}.")
    return seconds


def _day_of_the_date(game: Game, text: str) -> int | None:
    """Counted from the campaign's first day. None if it is no date, or could be a length, as "3 mo" could."""
    settings = game.settings
    if settings.calendar not in ("custom", "gregorian"):
        return None
    with suppress(ValueError):
        durations.parse(text)
        return None
    date = dates.read(settings, text, game.time, to_come=True)
    if settings.calendar == "gregorian":
        return (datetime.date(date.year, date.month, date.day) - settings.start_date).days
    first = calendar.own_day(settings, settings.start_year, settings.start_month, settings.start_day)
    return calendar.own_day(settings, date.year, date.month, date.day) - first


def _length(game: Game, text: str, typed: str) -> int:
    try:
        length = durations.parse(text)
    except durations.NotALength:
        raise ValueError(f"“{typed[:40]}” is not a time. Write it like 3 days, 14:00 or tomorrow at dawn.") from None
    if length.rolled:
        raise ValueError("This can't be dice.")
    return length.seconds(game.settings.round_length)


def _into_the_day(game: Game) -> int:
    return (_on_the_face(game.settings.start_time) + game.time) % DAY


def _time_of_day(game: Game, at: re.Match[str]) -> int:
    if at["word"]:
        return {"dawn": _on_the_face(game.settings.dawn), "noon": 12 * HOUR, "midnight": DAY}[at["word"]]
    hour, minute = int(at["hour"]), int(at["minute"] or 0)
    if hour > (12 if at["half"] else 23) or minute > 59:
        raise ValueError(f"There is no such time of day as {hour}:{minute:02}{at['half'] or ''}.")
    if at["half"]:
        hour = hour % 12 + (12 if at["half"] == "pm" else 0)
    return hour * HOUR + minute * MINUTE


def _on_the_face(time: str) -> int:
    return int(time[:2]) * HOUR + int(time[3:]) * MINUTE
