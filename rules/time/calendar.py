"""Game time as a date and a time of day. A `day` counts from 0, which is the campaign's first."""

import datetime
from calendar import month_name

from rules.time.durations import DAY, HOUR, MINUTE
from rules.time.reckoning import Calendar
from rules.time.times_of_day import seconds_of

_GREGORIAN_CYCLE = 146_097  # days in 400 years, after which the calendar repeats


def day_of(settings: Calendar, time: int) -> int:
    """Midnights passed since the campaign began."""
    return (time + seconds_of(settings.start_time)) // DAY


def seconds_into_the_day(settings: Calendar, time: int) -> int:
    return (time + seconds_of(settings.start_time)) % DAY


def date(settings: Calendar, time: int) -> str:
    day = day_of(settings, time)
    if settings.calendar == "gregorian":
        year, month, day_of_the_month = gregorian_date(settings, day)
        return f"{day_of_the_month} {month_name[month]} {year}"
    if settings.calendar == "custom":
        return _own_date_in_words(settings, day)
    if day >= 0:
        return f"Day {day + 1}"
    if day == -1:
        return "1 day before Day 1"
    return f"{-day:,} days before Day 1"


def time_of_day(settings: Calendar, time: int) -> str:
    """Seconds show only when there are some, as in a fight."""
    hour, rest = divmod(seconds_into_the_day(settings, time), HOUR)
    minute, second = divmod(rest, MINUTE)
    if second:
        return f"{hour:02}:{minute:02}:{second:02}"
    return f"{hour:02}:{minute:02}"


def moment(settings: Calendar, time: int, now: int | None = None) -> str:
    """The date and time, or the time alone if it falls on the same day as `now`."""
    if now is not None and day_of(settings, now) == day_of(settings, time):
        return time_of_day(settings, time)
    return f"{date(settings, time)}, {time_of_day(settings, time)}"


def next_dawn(settings: Calendar, time: int) -> int:
    """At dawn itself, the next one is a day away."""
    wait = (seconds_of(settings.dawn) - seconds_into_the_day(settings, time)) % DAY
    return time + (wait or DAY)


def year_month_day(settings: Calendar, day: int) -> tuple[int, int, int]:
    if settings.calendar == "custom":
        return own_date(settings, day)
    return gregorian_date(settings, day)


def day_of_the_date(settings: Calendar, year: int, month: int, day: int) -> int:
    """The reverse of `year_month_day`."""
    if settings.calendar == "custom":
        return own_day(settings, year, month, day) - own_day(settings, *_own_start(settings))
    return (datetime.date(year, month, day) - settings.start_date).days


def weekday_of(settings: Calendar, day: int) -> int | None:
    """Counted from 0. A festival has none."""
    if settings.calendar != "custom":
        return (settings.start_date.weekday() + day) % 7
    year, month, day_of_the_month = own_date(settings, day)
    if settings.months[month - 1].festival or not settings.weekdays:
        return None
    return own_weekday(settings, year, month, day_of_the_month)


def gregorian_date(settings: Calendar, day: int) -> tuple[int, int, int]:
    # Python's dates end with the year 9999, and a campaign need not.
    cycles, ordinal = divmod(settings.start_date.toordinal() + day - 1, _GREGORIAN_CYCLE)
    found = datetime.date.fromordinal(ordinal + 1)
    return found.year + 400 * cycles, found.month, found.day


def own_day(settings: Calendar, year: int, month: int, day: int, in_weeks: bool = False) -> int:
    """Days from the start of year 0 to a date of the GM's own calendar. `in_weeks` leaves out festivals."""
    lengths_this_year = settings.lengths(year)
    days = 0
    for number, other in enumerate(settings.months, 1):
        if in_weeks and other.festival:
            continue
        days += year * other.days
        if settings.leap_every and number == settings.leap_month:
            days += -(-year // settings.leap_every)  # the leap years before this one, year 0 included
        if number < month:
            days += lengths_this_year[number - 1]
        elif number == month:
            days += day - 1
    return days


def own_date(settings: Calendar, day: int) -> tuple[int, int, int]:
    """The year, month and day that lie so many days after the campaign's first."""
    day += own_day(settings, *_own_start(settings))
    year = _own_year(settings, day)
    day -= own_day(settings, year, 1, 1)
    month = 1
    for length in settings.lengths(year):
        if day < length:
            break
        day -= length
        month += 1
    return year, month, day + 1


def own_weekday(settings: Calendar, year: int, month: int, day: int) -> int:
    """Counted from 0. For a festival, it is that of the next day in the week."""
    first = own_day(settings, *_own_start(settings), in_weeks=True)
    passed = own_day(settings, year, month, day, in_weeks=True) - first
    return (settings.start_weekday - 1 + passed) % len(settings.weekdays)


def _own_start(settings: Calendar) -> tuple[int, int, int]:
    return settings.start_year, settings.start_month, settings.start_day


def _own_year(settings: Calendar, days_since_year_0: int) -> int:
    length = sum(month.days for month in settings.months)
    if not settings.leap_every:
        return days_since_year_0 // length
    # The average length of a year gives a guess that is at most one out.
    year = days_since_year_0 * settings.leap_every // (length * settings.leap_every + 1) + 1
    while own_day(settings, year, 1, 1) > days_since_year_0:
        year -= 1
    return year


def _own_date_in_words(settings: Calendar, day: int) -> str:
    year, number, day = own_date(settings, day)
    month = settings.months[number - 1]
    if day > month.days and settings.leap_day:
        text = f"{settings.leap_day} {year}"
    elif month.festival and day == month.days == 1:
        text = f"{month.name} {year}"
    else:
        text = f"{day} {month.name} {year}"
    if month.festival or not settings.weekdays:
        return text
    return f"{settings.weekdays[own_weekday(settings, year, number, day)]}, {text}"
