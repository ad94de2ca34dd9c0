"""The calendar's part of the settings form. One field, today's date, stands for all the settings of the start."""

from typing import Any

from rules.refusal import Refusal, invalid
from rules.time import calendar, dates
from rules.time.presets import presets
from rules.time.reckoning import Calendar
from rules.values.names import name_key
from rules.values.validation import validate

OWN = ("months", "weekdays", "leap_every", "leap_month", "leap_day")
START = ("start_year", "start_month", "start_day", "start_weekday")

_NEW_YEAR = {"start_month": 1, "start_day": 1, "start_weekday": 1}


def resolved(saved: dict[str, Any], typed: dict[str, Any], today: str, now: int) -> dict[str, Any]:
    """What was typed, with the leap month as a number and with the start that makes `today` today.

    If the calendar is edited and `today` is not, today keeps its date.
    """
    changes = dict(typed)
    if typed.get("leap_month"):
        changes["leap_month"] = _month_number((saved | typed)["months"], typed["leap_month"])
    if changes.keys() & {"months", "weekdays"}:
        changes |= _valid_start(saved, changes)
    if today:
        reckoning = _calendar(saved | changes)
        try:
            return changes | dates.making_it_today(reckoning, dates.read(reckoning, today, now), now)
        except ValueError as error:
            raise invalid(str(error), "today") from None
    if changes.keys() & set(OWN):
        return changes | _keeping_today(_calendar(saved), _calendar(saved | changes), now)
    return changes


def _month_number(months: list[dict[str, Any]], typed: str) -> int | str:
    for number, month in enumerate(months, 1):
        if name_key(month["name"]) == name_key(typed):
            return number
    if not typed.isdecimal():
        raise invalid(f"There is no month called “{typed[:40]}”.", "leap_month")
    return typed


def _valid_start(saved: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """A preset brings its own start. Other months keep the old one, or begin its year if it is gone."""
    edited = _calendar(saved | changes | _NEW_YEAR)
    for preset in presets().values():
        if "months" in changes and preset.months == edited.months:
            start = preset.model_dump(include=set(START))
            if preset.weekdays != edited.weekdays:
                start["start_weekday"] = 1
            return start
    try:
        _calendar(saved | changes)
    except Refusal as refusal:
        if "start_weekday" in refusal.fields:
            return {"start_weekday": 1}
        return _NEW_YEAR
    return {}


def _keeping_today(old: Calendar, new: Calendar, now: int) -> dict[str, Any]:
    """The start by which today is still the same day of the same month. Nothing, for a whole other calendar."""
    if old.calendar != "custom" or new.calendar != "custom":
        return {}
    today = calendar.day_of(old, now)
    year, old_month, day = calendar.own_date(old, today)
    month = _same_month(old, new, old_month)
    if month is None:
        return {}

    weekday = calendar.weekday_of(old, today)
    if weekday is not None and old.weekdays[weekday] in new.weekdays:
        weekday = new.weekdays.index(old.weekdays[weekday])
    day = min(day, new.lengths(year)[month - 1])
    return dates.making_it_today(new, dates.Date(year, month, day, weekday), now)


def _same_month(old: Calendar, new: Calendar, number: int) -> int | None:
    """The month of that name, or else the one in its place if others kept their names."""
    old_names = [name_key(month.name) for month in old.months]
    new_names = [name_key(month.name) for month in new.months]
    if old_names[number - 1] in new_names:
        return new_names.index(old_names[number - 1]) + 1
    if set(old_names) & set(new_names):
        return min(number, len(new_names))
    return None


def _calendar(settings: dict[str, Any]) -> Calendar:
    return validate(Calendar, {name: settings[name] for name in Calendar.model_fields})
