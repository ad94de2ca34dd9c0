"""Reading a date as people type it, and making it today's (C1, J5)."""

import calendar as gregorian
import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.time import calendar
from rules.time.durations import DAY, HOUR, MINUTE
from rules.time.reckoning import Calendar, read_time_of_day
from rules.values.names import name_key

_TIME = re.compile(r"\b(?:[0-9]{1,2}(?:[:.][0-9]{2})? ?[ap]\.?m\b\.?|[0-9]{1,2}:[0-9]{2}(?::00)?|noon\b|midnight\b)")
_HOURS = {"noon": "12:00", "midnight": "00:00"}
_IN_FIGURES = re.compile(r"(?<![0-9])([0-9]{1,6})[-/.]([0-9]{1,2})[-/.]([0-9]{1,6})(?![0-9])")
_WORDS = re.compile(r"(?:(?<!\S)-)?[0-9]{1,7}(?:(?:st|nd|rd|th)\b)?|[^\W\d]+(?:'[^\W\d]+)?")
_FILLERS = {"the", "of", "at", "in", "on", "day", "year", "ad", "ce", "ar", "dr", "yk", "cy", "pd"}
_SHORTEST_NAME = 3


@dataclass(frozen=True)
class Date:
    year: int
    month: int
    day: int
    weekday: int | None = None  # from 0, if it was named
    time_of_day: str | None = None


def read(settings: Calendar, text: str, now: int, to_come: bool = False) -> Date:
    """Reads "14 Mirtul 1492", "Mirtul 14th, 3 pm" or "1492-05-14". Raises ValueError with a sentence.

    With no year it is in this one, unless it is `to_come` and its month is over.
    """
    is_own = settings.calendar == "custom"
    months = [month.name for month in settings.months] if is_own else gregorian.month_name[1:]
    weekdays = settings.weekdays if is_own else list(gregorian.day_name)
    rest = re.sub(r"\b([a-z])\.([a-z])\b\.?", r"\1\2", name_key(text[:200]))  # "p.m.", "D.R."
    leap_day, rest = _named([settings.leap_day] if is_own and settings.leap_day else [], rest)
    month, rest = _named(months, rest)
    weekday, rest = _named(weekdays, rest)
    clock = _TIME.search(rest)
    time = read_time_of_day(_HOURS.get(clock[0], clock[0])) if clock else None
    rest = _TIME.sub(" ", rest, count=1)
    numbers: list[int] = []
    if month is None and (figures := _IN_FIGURES.search(rest)):
        month, numbers = _from_figures(settings, len(months), *map(int, figures.groups()))
        rest = rest.replace(figures[0], " ")
    for word in _WORDS.findall(rest):
        if word[0] in "-0123456789":
            numbers.insert(0 if word[-1].isalpha() else len(numbers), int(word.rstrip("stndrh")))
        elif word in _FILLERS:
            continue
        elif month is None and (found := _begun(months, word)) is not None:
            month = found
        elif weekday is None and (found := _begun(weekdays, word)) is not None:
            weekday = found
        else:
            raise ValueError(f"“{word[:40]}” is not a month or a weekday of this calendar.")
    if leap_day is not None and settings.leap_month:
        month = settings.leap_month - 1
        numbers.insert(0, settings.months[month].days + 1)
    year, this_month = _year_and_month(settings, now)
    if month is None:
        raise ValueError(f"Name the month, as in 1 {months[0]} {year}.")
    if to_come and month + 1 < this_month:
        year += 1
    year, day = _year_and_day(settings, month, months[month], numbers, year)
    return Date(year, month + 1, day, weekday, time)


def making_it_today(settings: Calendar, today: Date, now: int) -> dict[str, Any]:
    """The settings of the campaign's start by which `now` falls on that date. No timer moves."""
    changes: dict[str, Any] = {}
    if today.time_of_day:
        hour, minute = map(int, today.time_of_day.split(":"))
        hour, seconds = divmod((hour * HOUR + minute * MINUTE - now + now % MINUTE) % DAY, HOUR)
        changes["start_time"] = f"{hour:02}:{seconds // MINUTE:02}"
    passed = calendar.day_of(settings.model_copy(update=changes), now)
    if settings.calendar == "custom":
        return changes | _own_start(settings, today, passed)
    date = datetime.date(today.year, today.month, today.day)
    if today.weekday not in (None, date.weekday()):
        raise ValueError(f"{date.day} {date:%B} {date.year} is a {date:%A}.")
    if date.toordinal() <= passed:
        raise ValueError("The campaign would have begun before the year 1.")
    return changes | {"start_date": (date - datetime.timedelta(passed)).isoformat()}


def _own_start(settings: Calendar, today: Date, passed: int) -> dict[str, int]:
    """Unless a weekday is named, every date keeps the one that it has."""
    on = (today.year, today.month, today.day)
    names = ("start_year", "start_month", "start_day")
    start = calendar.own_date(settings.model_copy(update=dict(zip(names, on, strict=True))), -passed)
    changes = dict(zip(names, start, strict=True))
    if week := len(settings.weekdays):
        shift = 0 if today.weekday is None else today.weekday - calendar.own_weekday(settings, *on)
        changes["start_weekday"] = (calendar.own_weekday(settings, *start) + shift) % week + 1
    return changes


def _named(names: Sequence[str], text: str) -> tuple[int | None, str]:
    """The place of the longest name that the text holds whole, and the text without it."""
    for place, name in sorted(enumerate(names), key=lambda pair: -len(pair[1])):
        rest, found = re.subn(rf"(?<![^\W\d]){re.escape(name_key(name))}(?![^\W\d])", " ", text, count=1)
        if found:
            return place, rest
    return None, text


def _begun(names: Sequence[str], word: str) -> int | None:
    start = word.replace("'", "")
    found = [place for place, name in enumerate(names) if name_key(name).replace("'", "").startswith(start)]
    if len(found) > 1:
        raise ValueError(f"“{word}” could be {' or '.join(names[place] for place in found[:3])}.")
    return found[0] if found and len(word) >= _SHORTEST_NAME else None


def _from_figures(settings: Calendar, count: int, first: int, second: int, third: int) -> tuple[int, list[int]]:
    """The month's place, and the day and the year. Festivals have no number."""
    numbered = [place for place in range(count) if settings.calendar != "custom" or not settings.months[place].festival]
    readings = {(second, third, first)} if first > 99 else {(second, first, third), (first, second, third)}
    readings = {one for one in readings if 1 <= one[0] <= len(numbered)}
    if len(readings) != 1:
        raise ValueError(
            "Write the month by its name: these figures " + ("could be two dates." if readings else "have none.")
        )
    [(month, day, year)] = readings
    return numbered[month - 1], [day, year]


def _year_and_day(settings: Calendar, month: int, name: str, numbers: list[int], likely_year: int) -> tuple[int, int]:
    is_own = settings.calendar == "custom"
    longest = settings.months[month].days + 1 if is_own else 31
    if is_own and settings.months[month].festival and settings.months[month].days == 1 and len(numbers) < 2:
        numbers = [1, *numbers]
    if len(numbers) == 2 and not 1 <= numbers[0] <= max(longest, 99):
        numbers.reverse()
    if not 1 <= len(numbers) <= 2 or numbers[0] > max(longest, 99):
        raise ValueError(f"Give a day and a year, as in 1 {name} {likely_year}.")
    day, year = numbers[0], numbers[1] if numbers[1:] else likely_year
    if not is_own and not datetime.MINYEAR <= year <= datetime.MAXYEAR:
        raise ValueError("A Gregorian year is from 1 to 9999.")
    days = settings.lengths(year)[month] if is_own else gregorian.monthrange(year, month + 1)[1]
    if not 1 <= day <= days:
        raise ValueError(f"{name} {year} has {days} {'day' if days == 1 else 'days'}.")
    return year, day


def _year_and_month(settings: Calendar, now: int) -> tuple[int, int]:
    day = calendar.day_of(settings, now)
    return (calendar.own_date if settings.calendar == "custom" else calendar.gregorian_date)(settings, day)[:2]
