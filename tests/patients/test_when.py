"""Times to come, and today's date, as a GM types them."""

import pytest

from patients.page_parts.when import seconds_until
from patients.settings.dates import resolved
from rules.time import calendar, dates
from rules.time.durations import DAY
from rules.time.presets import presets
from rules.time.reckoning import Calendar
from tests.rules.table import Table

HARPTOS = presets()["Harptos"]


def moment(typed, **settings):
    game = Table(**(settings or {"calendar": "gregorian", "start_date": "1348-06-01"})).game
    return calendar.moment(game.settings, seconds_until(game, typed))


SAID = {
    "3 June 1348, 14:00": [
        *("June 3 at 2 p.m.", "June 3 at 1400", "2pm on June 3rd", "at 14 on 3 June", "June 3, 2p.m."),
        *("the afternoon of June 3", "June 3 at 2 in the afternoon", "day after tomorrow at 14:00", "3 June @ 14.00"),
        *("Monday at 2 PM", "June 3 1348 at 1400 hours", "in 2 days at 2pm", "in two days at 2pm"),
    ],
    "3 June 1348, 12:00": ["noon on June 3", "June 3, 12 noon", "midday June 3", "June 3 at 12 pm"],
    "1 June 1348, 23:00": ["tonight at 11:00", "tonight at 11", "11 o'clock tonight", "11pm", "at 11 at night"],
    "2 June 1348, 01:30": ["tonight at 1:30", "tonight at 1:30 am", "tomorrow at 0130"],
    "2 June 1348, 00:00": ["tonight at 12", "midnight tonight", "midnight"],
    "2 June 1348, 08:00": ["tomorrow morning", "in the morning", "1 day from now", "next morning"],
    "2 June 1348, 18:00": ["tomorrow evening", "tomorrow at dusk", "tomorrow evening at 6"],
    "1 June 1348, 08:30": ["in half an hour"],
    "1 June 1348, 22:00": ["tonight"],
    "8 June 1348, 08:00": ["next week", "in a week's time", "next Saturday"],
    "29 February 1352, 08:00": ["29 Feb"],
}


@pytest.mark.parametrize(("typed", "meant"), [(typed, meant) for meant, ways in SAID.items() for typed in ways])
def test_no_part_of_a_time_is_lost(typed, meant):
    assert moment(typed) == meant


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("June 3 at 2", "2 am or 2 pm"),
        ("June 3 1400", "time of day"),
        ("tomorrow morning at 3 pm", "not in the morning"),
        ("Friday June 3", "another day of the week"),
        ("June 3 at half past 2", "not a month"),
        ("a couple of days", "not a month"),
        ("June 3 at 2pm, 15:00", "one time of day"),
        ("this morning at 7", "not in the future"),
    ],
)
def test_a_time_that_could_be_two_is_queried(typed, why):
    with pytest.raises(ValueError, match=why):
        moment(typed)


def test_a_month_may_be_named_for_a_time_of_day():
    months = [{"name": "Morning Star", "days": 31}, {"name": "Sun's Dawn", "days": 28}]
    assert moment("3 Sun's Dawn at noon", calendar="custom", months=months) == "3 Sun's Dawn 1, 12:00"


def test_a_leap_day_alone_is_this_years_or_the_next_one():
    assert dates.read(HARPTOS, "Shieldmeet", 0) == dates.Date(1492, 10, 2)
    assert dates.read(HARPTOS, "Shieldmeet", 400 * DAY, to_come=True) == dates.Date(1496, 10, 2)
    with pytest.raises(ValueError, match="Shieldmeet comes only in a year that divides by 4"):
        dates.read(HARPTOS, "Shieldmeet", 400 * DAY)


@pytest.mark.parametrize("edit", ["longer", "inserted", "no leap", "weekday"])
def test_editing_the_calendar_leaves_todays_date(edit):
    saved = presets()["Golarion"].model_dump()
    months, now = saved["months"], 2000 * DAY
    typed = {
        "longer": {"months": [months[0] | {"days": 40}, *months[1:]]},
        "inserted": {"months": [{"name": "Thaw", "days": 3}, *months]},
        "no leap": {"leap_every": None},
        "weekday": {"weekdays": ["Restday", *saved["weekdays"]]},
    }[edit]
    edited = Calendar(**saved | resolved(saved, typed, "", now))
    assert calendar.date(edited, now) == calendar.date(Calendar(**saved), now)
