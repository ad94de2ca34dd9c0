"""J5, and dates as people type them."""

import random

import pytest

from rules.time import calendar, dates
from rules.time.durations import DAY
from rules.time.presets import presets
from rules.time.reckoning import Calendar
from tests.rules.table import Table

MONTHS = [{"name": "Frost", "days": 2}, {"name": "Lamps", "days": 1, "festival": True}, {"name": "Thaw", "days": 1}]
OWN = {"calendar": "custom", "months": MONTHS, "weekdays": ["Oak", "Ash"]}
CALENDARS = presets() | {"Gregorian": Calendar(calendar="gregorian")}


def days(count, **settings):
    return [calendar.date(Calendar(**OWN | settings), day * DAY) for day in range(count)]


def today(name, text, now=400 * DAY + 6):
    settings = CALENDARS[name]
    changes = dates.making_it_today(settings, dates.read(settings, text, now), now)
    return calendar.moment(Calendar(**settings.model_dump() | changes), now)


def test_a_festival_is_outside_the_week():
    assert days(5) == ["Oak, 1 Frost 1", "Ash, 2 Frost 1", "Lamps 1", "Oak, 1 Thaw 1", "Ash, 1 Frost 2"]


def test_a_campaign_that_starts_on_a_festival_has_its_weekday_next():
    assert days(2, start_month=2, start_weekday=2) == ["Lamps 1", "Ash, 1 Thaw 1"]


@pytest.mark.parametrize("year", [-4, 0, 8])
def test_a_leap_day_comes_in_years_that_divide(year):
    found = days(10, start_year=year, leap_every=4, leap_month=3)
    assert (found[4], found[5], found[9]) == (
        f"Ash, 2 Thaw {year}",
        f"Oak, 1 Frost {year + 1}",
        f"Ash, 1 Frost {year + 2}",
    )


def test_a_festivals_leap_day_is_outside_the_week_too():
    assert days(5, leap_every=1, leap_month=2)[2:] == ["Lamps 1", "2 Lamps 1", "Oak, 1 Thaw 1"]


@pytest.mark.parametrize(
    "wrong", [{"leap_every": 4}, {"leap_every": 4, "leap_month": 4}, {"leap_every": 0}, {"start_weekday": 3}]
)
def test_a_calendar_that_cannot_be_is_refused(wrong):
    Table().refused("invalid", "change_settings", settings=OWN | wrong)


def test_the_presets_have_their_years():
    lengths = {name: sum(one.lengths(1)) for name, one in presets().items()}
    assert lengths == {"Golarion": 365, "Harptos": 365, "Exandria": 328, "Eberron": 336, "Greyhawk": 364}


@pytest.mark.parametrize(
    ("name", "text", "date"),
    [
        ("Harptos", "the 14th of Mirtul, 1492 D.R.", "14 Mirtul 1492, 08:00:06"),
        ("Harptos", "MIRT 14 3:30pm", "14 Mirtul 1493, 15:30:06"),
        ("Harptos", "1492-05-14", "14 Mirtul 1492, 08:00:06"),
        ("Harptos", "feast of the moon 1490, midnight", "Feast of the Moon 1490, 00:00:06"),
        ("Eberron", "8 Nymm 1001 YK", "Sul, 8 Nymm 1001, 08:00:06"),
        ("Golarion", "Rova 23, 4707 AR", "Sunday, 23 Rova 4707, 08:00:06"),
        ("Exandria", "Folsen, 3 Quen’pillar 812", "Folsen, 3 Quen'pillar 812, 08:00:06"),
        ("Greyhawk", "readyreat 1 591", "Starday, 1 Ready'reat 591, 08:00:06"),
        ("Gregorian", "25/12/1890", "25 December 1890, 08:00:06"),
        ("Gregorian", "Thu 25 Dec 1890", "25 December 1890, 08:00:06"),
    ],
)
def test_a_date_as_people_type_it(name, text, date):
    assert today(name, text) == date


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("Harptos", "Shieldmeet 1493", "has 1 day"),
        ("Harptos", "3 Ele 1492", "could be Eleasis or Eleint"),
        ("Harptos", "Mirtul 1492", "Give a day and a year"),
        ("Harptos", "3 June", "“june” is not a month"),
        ("Gregorian", "29 Feb 1900", "has 28 days"),
        ("Gregorian", "Monday 25 Dec 1890", "is a Thursday"),
        ("Gregorian", "1 Jan 1", "before the year 1"),
        ("Gregorian", "1 Jan 1500 25:00", "time of day"),
    ],
)
def test_a_date_that_is_unclear_says_why(name, text, words):
    with pytest.raises(ValueError, match=words):
        today(name, text)


@pytest.mark.parametrize("name", CALENDARS)
def test_any_date_shown_can_be_typed_back(name):
    chance = random.Random(name)
    for _ in range(200):
        shown = calendar.moment(CALENDARS[name], chance.randrange(3_000_000) * 60)
        assert today(name, shown, chance.randrange(3_000_000) * 60) == shown
