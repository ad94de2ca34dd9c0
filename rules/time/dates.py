"""Reading a date as people type it, and making it today's."""

import calendar as gregorian
import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.time import calendar, times_of_day
from rules.time.durations import DAY, HOUR, MINUTE
from rules.time.reckoning import Calendar
from rules.values.names import name_key

_IN_FIGURES = re.compile(r"(?<![0-9])([0-9]{1,6})[-/.]([0-9]{1,2})[-/.]([0-9]{1,6})(?![0-9])")
_WORDS = re.compile(
    r"(?P<number>(?:(?<!\S)-)?[0-9]{1,7})(?P<ordinal>(?:st|nd|rd|th)\b)?|(?P<word>[^\W\d]+(?:'[^\W\d]+)?)"
)
_ERAS = ("ad", "ce", "ar", "dr", "yk", "cy", "pd")
_FILLERS = ("the", "of", "at", "in", "on", "day", "year", *_ERAS)
_SHORTEST_NAME = 3
_LARGEST_DAY = 99  # a larger number is a year, unless the month is that long
_LONGEST_LEAP = 1000  # years to look ahead for a leap day


@dataclass(frozen=True)
class Date:
    year: int
    month: int
    day: int
    weekday: int | None = None  # from 0, if it was named
    time_of_day: str | None = None


@dataclass
class _Parts:
    """What has been found in a date's text. A month and a weekday count from 0."""

    month: int | None
    weekday: int | None
    numbers: list[int]  # the day, and then the year


def read(settings: Calendar, text: str, now: int, to_come: bool = False) -> Date:
    """Reads "14 Mirtul 1492", "Mirtul 14th, 3 pm" or "1492-05-14". Raises ValueError with a sentence.

    With no year it is in this one. If it is `to_come`, it is in the first year that still has it ahead.
    """
    seconds, rest = times_of_day.take(times_of_day.tidied(text), settings.dawn, names_in(settings))
    parts = _parts(settings, rest)
    year, this_month, _ = calendar.year_month_day(settings, calendar.day_of(settings, now))
    if parts.month is None:
        raise ValueError(f"Name the month, as in 1 {_months(settings)[0]} {year}.")

    day, typed_year = _day_and_year(settings, parts.month, parts.numbers, year)
    if typed_year is not None:
        year = typed_year
    elif to_come:
        if parts.month + 1 < this_month:
            year += 1
        year = _first_year_with(settings, parts.month, day, year)
    _check_it_exists(settings, year, parts.month, day)

    time_of_day = None
    if seconds is not None:
        time_of_day = _clock_face(seconds)
    return Date(year, parts.month + 1, day, parts.weekday, time_of_day)


def names_in(settings: Calendar) -> list[str]:
    """The names of the months, the weekdays and the leap day."""
    return [*_months(settings), *_weekdays(settings), *_leap_day(settings)]


def weekday_named(settings: Calendar, text: str) -> int | None:
    """The weekday, from 0, if the text is nothing but its name or the start of it."""
    if all(month.festival for month in settings.months) and settings.calendar == "custom":
        return None  # no day of such a year is in a week
    if _place_by_start(_months(settings), text) is not None:
        return None
    return _place_by_start(_weekdays(settings), text)


def making_it_today(settings: Calendar, today: Date, now: int) -> dict[str, Any]:
    """The settings of the campaign's start by which `now` falls on that date. No timer moves."""
    changes: dict[str, Any] = {}
    if today.time_of_day:
        whole_minutes_passed = now - now % MINUTE
        changes["start_time"] = _clock_face(times_of_day.seconds_of(today.time_of_day) - whole_minutes_passed)
    days_passed = calendar.day_of(settings.model_copy(update=changes), now)
    if settings.calendar == "custom":
        return changes | _own_start(settings, today, days_passed)

    date = datetime.date(today.year, today.month, today.day)
    if today.weekday not in (None, date.weekday()):
        raise ValueError(f"{date.day} {date:%B} {date.year} is a {date:%A}.")
    if date.toordinal() <= days_passed:
        raise ValueError("The campaign would have begun before the year 1.")
    return changes | {"start_date": (date - datetime.timedelta(days_passed)).isoformat()}


def _own_start(settings: Calendar, today: Date, days_passed: int) -> dict[str, int]:
    """Unless a weekday is named, every date keeps the one that it has."""
    starting_today = {"start_year": today.year, "start_month": today.month, "start_day": today.day}
    year, month, day = calendar.own_date(settings.model_copy(update=starting_today), -days_passed)
    changes = {"start_year": year, "start_month": month, "start_day": day}
    if settings.weekdays:
        weekday = calendar.own_weekday(settings, year, month, day)
        if today.weekday is not None:
            weekday += today.weekday - calendar.own_weekday(settings, today.year, today.month, today.day)
        changes["start_weekday"] = weekday % len(settings.weekdays) + 1
    return changes


def _clock_face(seconds: int) -> str:
    hour, rest = divmod(seconds % DAY, HOUR)
    return f"{hour:02}:{rest // MINUTE:02}"


def _months(settings: Calendar) -> list[str]:
    if settings.calendar == "custom":
        return [month.name for month in settings.months]
    return list(gregorian.month_name[1:])


def _weekdays(settings: Calendar) -> list[str]:
    if settings.calendar == "custom":
        return settings.weekdays
    return list(gregorian.day_name)


def _leap_day(settings: Calendar) -> list[str]:
    if settings.calendar == "custom" and settings.leap_day and settings.leap_month:
        return [settings.leap_day]
    return []


def _parts(settings: Calendar, text: str) -> _Parts:
    # Whole names come out first, since they may hold fillers, as Feast of the Moon does.
    leap_day, text = _take_name(_leap_day(settings), text)
    month, text = _take_name(_months(settings), text)
    weekday, text = _take_name(_weekdays(settings), text)
    parts = _Parts(month, weekday, [])

    figures = _IN_FIGURES.search(text)
    if figures and month is None:
        parts.month, parts.numbers = _from_figures(settings, *map(int, figures.groups()))
        text = text.replace(figures[0], " ")
    for found in _WORDS.finditer(text):
        if found["ordinal"]:
            parts.numbers.insert(0, int(found["number"]))
        elif found["number"]:
            parts.numbers.append(int(found["number"]))
        elif found["word"] not in _FILLERS:
            _add_short_name(settings, parts, found["word"])

    if leap_day is not None and settings.leap_month:
        parts.month = settings.leap_month - 1
        parts.numbers.insert(0, settings.months[parts.month].days + 1)
    elif parts.month is not None and _is_one_day(settings, parts.month) and len(parts.numbers) < 2:
        parts.numbers.insert(0, 1)
    return parts


def _is_one_day(settings: Calendar, month: int) -> bool:
    """Such a festival is written with no day before it."""
    return settings.calendar == "custom" and settings.months[month].festival and settings.months[month].days == 1


def _add_short_name(settings: Calendar, parts: _Parts, word: str) -> None:
    if parts.month is None:
        parts.month = _place_by_start(_months(settings), word)
        if parts.month is not None:
            return
    if parts.weekday is None:
        parts.weekday = _place_by_start(_weekdays(settings), word)
        if parts.weekday is not None:
            return
    raise ValueError(f"“{word[:40]}” is not a month or a weekday of this calendar.")


def _take_name(names: Sequence[str], text: str) -> tuple[int | None, str]:
    """The place of the longest name that the text holds whole, and the text without it."""
    for name in sorted(names, key=len, reverse=True):
        rest, found = re.subn(rf"(?<![^\W\d]){re.escape(name_key(name))}(?![^\W\d])", " ", text, count=1)
        if found:
            return names.index(name), rest
    return None, text


def _place_by_start(names: Sequence[str], word: str) -> int | None:
    start = word.replace("'", "")
    found = [name for name in names if name_key(name).replace("'", "").startswith(start)]
    if len(found) > 1 and len(word) > 1:  # "a" is no try at April
        raise ValueError(f"“{word}” could be {' or '.join(found[:3])}.")
    if found and len(word) >= _SHORTEST_NAME:
        return names.index(found[0])
    return None


def _from_figures(settings: Calendar, first: int, second: int, third: int) -> tuple[int, list[int]]:
    """The month's place, and the day and the year. Festivals have no number."""
    numbered = list(range(12))
    if settings.calendar == "custom":
        numbered = [place for place, month in enumerate(settings.months) if not month.festival]

    # Each reading is a month, a day and a year.
    readings = {(second, first, third), (first, second, third)}
    if first > _LARGEST_DAY:
        readings = {(second, third, first)}
    possible = [reading for reading in readings if 1 <= reading[0] <= len(numbered)]
    if not possible:
        raise ValueError("Write the month by its name: these figures have none.")
    if len(possible) > 1:
        raise ValueError("Write the month by its name: these figures could be two dates.")
    month, day, year = possible[0]
    return numbered[month - 1], [day, year]


def _day_and_year(settings: Calendar, month: int, numbers: list[int], this_year: int) -> tuple[int, int | None]:
    largest_day = _LARGEST_DAY
    if settings.calendar == "custom":
        largest_day = max(largest_day, settings.months[month].days + 1)
    if len(numbers) == 2 and not 1 <= numbers[0] <= largest_day:
        numbers = numbers[::-1]  # "1492 Mirtul 14"
    if not 1 <= len(numbers) <= 2 or numbers[0] > largest_day:
        raise ValueError(f"Give a day and a year, as in 1 {_months(settings)[month]} {this_year}.")
    if len(numbers) == 1:
        return numbers[0], None
    return numbers[0], numbers[1]


def _days_in(settings: Calendar, year: int, month: int) -> int:
    if settings.calendar == "custom":
        return settings.lengths(year)[month]
    return gregorian.monthrange(year, month + 1)[1]


def _first_year_with(settings: Calendar, month: int, day: int, from_year: int) -> int:
    """A leap day may be some years away."""
    for year in range(from_year, from_year + _LONGEST_LEAP):
        if day <= _days_in(settings, year, month):
            return year
    return from_year


def _check_it_exists(settings: Calendar, year: int, month: int, day: int) -> None:
    if settings.calendar != "custom" and not datetime.MINYEAR <= year <= datetime.MAXYEAR:
        raise ValueError("A Gregorian year is from 1 to 9999.")
    days = _days_in(settings, year, month)
    if 1 <= day <= days:
        return
    said = f"{_months(settings)[month]} {year} has {days} {'day' if days == 1 else 'days'}."
    if _leap_day(settings) and month + 1 == settings.leap_month and day == settings.months[month].days + 1:
        said += f" {settings.leap_day} comes only in a year that divides by {settings.leap_every}."
    raise ValueError(said)
