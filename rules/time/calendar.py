"""Game time as a date and a time of day (C1)."""

import datetime
from calendar import month_name

from rules.time.durations import DAY, HOUR, MINUTE
from rules.time.reckoning import Calendar

_GREGORIAN_CYCLE = 146_097  # days in 400 years, after which the calendar repeats


def day_of(settings: Calendar, time: int) -> int:
    """Midnights passed since the campaign began."""
    return (time + _seconds(settings.start_time)) // DAY


def date(settings: Calendar, time: int) -> str:
    day = day_of(settings, time)
    if settings.calendar == "gregorian":
        year, month, day = gregorian_date(settings, day)
        return f"{day} {month_name[month]} {year}"
    if settings.calendar == "custom":
        return _own_date(settings, day)
    return f"Day {day + 1}" if day >= 0 else f"{-day:,} {'day' if day == -1 else 'days'} before Day 1"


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


def gregorian_date(settings: Calendar, day: int) -> tuple[int, int, int]:
    cycles, ordinal = divmod(settings.start_date.toordinal() + day - 1, _GREGORIAN_CYCLE)
    found = datetime.date.fromordinal(ordinal + 1)
    return found.year + 400 * cycles, found.month, found.day


def own_day(settings: Calendar, year: int, month: int, day: int, in_weeks: bool = False) -> int:
    """Days from the start of year 0 to a date of the GM's own calendar. `in_weeks` leaves out festivals."""
    counted = [not (in_weeks and one.festival) for one in settings.months]
    days = year * sum(one.days for one, counts in zip(settings.months, counted, strict=True) if counts)
    if settings.leap_every and counted[(settings.leap_month or 1) - 1]:
        days += -(-year // settings.leap_every)
    days += sum(length for length, counts in zip(settings.lengths(year)[: month - 1], counted, strict=False) if counts)
    return days + (day - 1 if counted[month - 1] else 0)


def own_date(settings: Calendar, day: int) -> tuple[int, int, int]:
    """The year, month and day that lie so many days after the campaign's first."""
    day += own_day(settings, settings.start_year, settings.start_month, settings.start_day)
    length, every = sum(month.days for month in settings.months), settings.leap_every
    year = day * every // (length * every + 1) if every else day // length
    year = max(one for one in (year - 1, year, year + 1) if own_day(settings, one, 1, 1) <= day)
    day, month = day - own_day(settings, year, 1, 1), 1
    for days in settings.lengths(year):
        if day < days:
            break
        day, month = day - days, month + 1
    return year, month, day + 1


def _own_date(settings: Calendar, day: int) -> str:
    year, number, day = own_date(settings, day)
    month = settings.months[number - 1]
    text = f"{month.name} {year}" if month.festival and day == month.days == 1 else f"{day} {month.name} {year}"
    if day > month.days and settings.leap_day:
        text = f"{settings.leap_day} {year}"
    if month.festival or not settings.weekdays:
        return text
    return f"{settings.weekdays[own_weekday(settings, year, number, day)]}, {text}"


def own_weekday(settings: Calendar, year: int, month: int, day: int) -> int:
    """Counted from 0. For a festival, it is that of the next day in the week."""
    first = own_day(settings, settings.start_year, settings.start_month, settings.start_day, in_weeks=True)
    passed = own_day(settings, year, month, day, in_weeks=True) - first
    return (settings.start_weekday - 1 + passed) % len(settings.weekdays)
