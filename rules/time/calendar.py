"""Game time as a date and a time of day (C1)."""

import datetime

from rules.time.durations import DAY, HOUR, MINUTE
from rules.time.reckoning import Calendar

_GREGORIAN_CYCLE = 146_097  # days in 400 years, after which the calendar repeats


def day_of(settings: Calendar, time: int) -> int:
    """Midnights passed since the campaign began."""
    return (time + _seconds(settings.start_time)) // DAY


def date(settings: Calendar, time: int) -> str:
    day = day_of(settings, time)
    if settings.calendar == "gregorian":
        cycles, ordinal = divmod(settings.start_date.toordinal() + day - 1, _GREGORIAN_CYCLE)
        shown = datetime.date.fromordinal(ordinal + 1)
        return f"{shown.day} {shown:%B} {shown.year + 400 * cycles}"
    if settings.calendar == "custom":
        return _own_date(settings, day)
    return f"Day {day + 1}"


def time_of_day(settings: Calendar, time: int) -> str:
    """Seconds show only when there are some, as in a fight."""
    hour, rest = divmod((time + _seconds(settings.start_time)) % DAY, HOUR)
    minute, second = divmod(rest, MINUTE)
    return f"{hour:02}:{minute:02}:{second:02}" if second else f"{hour:02}:{minute:02}"


def moment(settings: Calendar, time: int, now: int | None = None) -> str:
    """The date and time, or the time alone if it falls on the same day as `now`."""
    if now is not None and day_of(settings, now) == day_of(settings, time):
        return time_of_day(settings, time)
    return f"{date(settings, time)}, {time_of_day(settings, time)}"


def next_dawn(settings: Calendar, time: int) -> int:
    return time + ((_seconds(settings.dawn) - _seconds(settings.start_time) - time) % DAY or DAY)


def _seconds(clock_face: str) -> int:
    return int(clock_face[:2]) * HOUR + int(clock_face[3:]) * MINUTE


def _own_date(settings: Calendar, day: int) -> str:
    months = settings.months
    day += sum(month.days for month in months[: settings.start_month - 1]) + settings.start_day - 1
    years, day = divmod(day, sum(month.days for month in months))
    for month in months:
        if day < month.days:
            break
        day -= month.days
    return f"{day + 1} {month.name} {settings.start_year + years}"
