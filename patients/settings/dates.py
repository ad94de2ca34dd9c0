"""The calendar's part of the settings form. One field, today's date, stands for all the settings of the start."""

from typing import Any

from rules.refusal import Refusal, invalid
from rules.time import dates
from rules.time.presets import presets
from rules.time.reckoning import Calendar
from rules.values.names import name_key
from rules.values.validation import validate

OWN = ("months", "weekdays", "leap_every", "leap_month", "leap_day")
START = ("start_year", "start_month", "start_day", "start_weekday")


def resolved(saved: dict[str, Any], typed: dict[str, Any], today: str, now: int) -> dict[str, Any]:
    """What was typed, with the leap month as a number and with the start that makes `today` today."""
    changes = dict(typed)
    if named := typed.get("leap_month"):
        names = [name_key(month["name"]) for month in (saved | typed)["months"]]
        if name_key(named) in names:
            changes["leap_month"] = names.index(name_key(named)) + 1
        elif not named.isdecimal():
            raise invalid(f"There is no month called “{named[:40]}”.", "leap_month")
    if changes.keys() & {"months", "weekdays"}:
        changes |= _start_in(saved, changes)
    if not today:
        return changes
    reckoning = _calendar(saved | changes)
    try:
        return changes | dates.making_it_today(reckoning, dates.read(reckoning, today, now), now)
    except ValueError as error:
        raise invalid(str(error), "today") from None


def _start_in(saved: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """A preset brings its own start. Other months keep the old one, or begin its year if it is gone."""
    fresh = dict.fromkeys(START[1:], 1)
    months = _calendar(saved | changes | fresh).months
    for preset in presets().values() if "months" in changes else ():
        if preset.months == months:
            fresh = preset.model_dump(include=set(START))
            return fresh if preset.weekdays == (saved | changes)["weekdays"] else fresh | {"start_weekday": 1}
    try:
        _calendar(saved | changes)
    except Refusal as refusal:
        return {"start_weekday": 1} if "start_weekday" in refusal.fields else fresh
    return {}


def _calendar(settings: dict[str, Any]) -> Calendar:
    return validate(Calendar, {name: settings[name] for name in Calendar.model_fields})
