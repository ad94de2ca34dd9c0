"""A time to come, as a GM says it: "3 days", "tomorrow at dawn", "Day 12, 14:00", "3 Mirtul"."""

import re

from rules.game import Game
from rules.time import calendar, dates, durations, times_of_day
from rules.time.durations import DAY, HOUR

_DAYS_AHEAD = {"today": 0, "tomorrow": 1, "day after tomorrow": 2, "next day": 1, "next": 1}
_AROUND_A_DAY = re.compile(r"^(?:(?:in|on|after|of|the) )+|(?:'s?)? (?:from now|from today|later|time|hence)$")
_NUMBERED_DAY = re.compile(r"day ?([0-9]{1,6})")


def seconds_until(game: Game, typed: str) -> int:
    """Raises ValueError with a sentence. A day with no time of day is at this one."""
    settings = game.settings
    text = times_of_day.tidied(typed)
    time_of_day, day = times_of_day.take(text, settings.dawn, dates.names_in(settings))
    day = _AROUND_A_DAY.sub("", day)
    now = calendar.seconds_into_the_day(settings, game.time)

    if time_of_day is None:
        seconds = _seconds_to_the_day(game, day, typed, has_a_time=False)
    elif day:
        seconds = _seconds_to_the_day(game, day, typed, has_a_time=True)
        if seconds % DAY:
            raise ValueError("A time of day goes with whole days, as in “3 days at 14:00”.")
        seconds += time_of_day - now
    else:
        seconds = (time_of_day - now) % DAY or DAY
        # "This morning", said at noon, is over. It is not tomorrow's.
        if re.search(r"\b(?:this|tonight)\b", text) and time_of_day <= now:
            seconds = 0

    if seconds <= 0:
        raise ValueError(f"That is not in the future: it is now {calendar.moment(settings, game.time)}.")
    return seconds


def _seconds_to_the_day(game: Game, day: str, typed: str, has_a_time: bool) -> int:
    """From now to this time of day on the day named, or else the length of time that is named."""
    settings = game.settings
    today = calendar.day_of(settings, game.time)
    if day in _DAYS_AHEAD:
        return _DAYS_AHEAD[day] * DAY
    numbered = _NUMBERED_DAY.fullmatch(day)
    if numbered:
        return (int(numbered[1]) - 1 - today) * DAY

    try:
        # A length comes before a date, since "3 mo" could be either.
        length = durations.parse(re.sub(r"^next ", "1 ", day))
    except durations.NotALength:
        if settings.calendar == "days":
            advice = "Write it like 3 days, 14:00 or tomorrow at dawn."
            raise ValueError(f"“{typed[:40]}” is not a time. {advice}") from None
        return (_day_of_the_date(game, day, has_a_time) - today) * DAY
    if length.rolled:
        raise ValueError("This can't be dice.")
    return length.seconds(settings.round_length)


def _day_of_the_date(game: Game, text: str, has_a_time: bool) -> int:
    """Counted from the campaign's first day. A weekday alone is the next one."""
    settings = game.settings
    weekday = dates.weekday_named(settings, re.sub(r"^(?:next|this) ", "", text))
    if weekday is not None:
        day = calendar.day_of(settings, game.time) + 1
        while calendar.weekday_of(settings, day) != weekday:
            day += 1
        return day

    date = dates.read(settings, text, game.time, to_come=True)
    if date.time_of_day:
        raise ValueError("Give one time of day.")
    if not has_a_time:
        _check_it_is_a_year(game, date.year)
    day = calendar.day_of_the_date(settings, date.year, date.month, date.day)
    if date.weekday not in (None, calendar.weekday_of(settings, day)):
        raise ValueError("That date falls on another day of the week. Leave the weekday out, or change the date.")
    return day


def _check_it_is_a_year(game: Game, year: int) -> None:
    """In "June 3 1400", a year that is far off is more likely a time of day."""
    hour, minute = divmod(year, 100)
    this_year = calendar.year_month_day(game.settings, calendar.day_of(game.settings, game.time))[0]
    if year > this_year + 10 and 0 < hour * HOUR < DAY and minute in (0, 15, 30, 45):
        raise ValueError(f"Is {year} a time of day? Write {hour}:{minute:02}. If it is the year, add a time after it.")
