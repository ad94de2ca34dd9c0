"""How a campaign counts its days: the calendar's part of the settings."""

import datetime
import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.values.fields import Amount, Chosen, Name, Schema, Whole, about
from rules.values.validation import FieldError


def read_time_of_day(value: Any) -> str:
    found = re.fullmatch(r"([0-9]{1,2})(?:[:.h]?([0-5][0-9]))?(?::00)? ?(?:([ap])\.?m\.?)?", str(value).strip().lower())
    malformed = ValueError("Write a time of day like 08:00.")
    if not found:
        raise malformed
    hour, minute, half = int(found[1]), found[2] or "00", found[3]
    if hour > (12 if half else 23):
        raise malformed
    if half:
        hour %= 12
    if half == "p":
        hour += 12
    return f"{hour:02}:{minute}"


TimeOfDay = Annotated[str, BeforeValidator(read_time_of_day)]


class Month(Schema):
    name: Name
    days: Annotated[int, Field(ge=1, le=1000), Whole]
    festival: bool = False  # its days lie between months, and outside the week


class Calendar(Schema):
    calendar: Annotated[
        Literal["days", "gregorian", "custom"],
        Chosen,
        about("Calendar", "Whether dates are a count of days, Gregorian, or in your own months."),
    ] = "days"
    start_date: Annotated[datetime.date, about("First day", "The Gregorian date on which the campaign began.")] = (
        datetime.date(1348, 6, 1)
    )
    months: Annotated[
        list[Month],
        Field(max_length=100),
        about("Months", "In order, each with its days. Add “festival” to one that is outside the week."),
    ] = []
    start_year: Annotated[
        int, Field(ge=-999_999, le=999_999), Whole, about("First year", "The year in which the campaign began.")
    ] = 1
    start_month: Annotated[Amount, about("First month", "Which of your months it began in, counting from 1.")] = 1
    start_day: Annotated[Amount, about("First day of the month", "The day of that month on which it began.")] = 1
    weekdays: Annotated[
        list[Name], Field(max_length=100), about("Weekdays", "Their names in order, if your calendar has any.")
    ] = []
    start_weekday: Annotated[
        Amount, about("First weekday", "Which of them the campaign began on, counting from 1.")
    ] = 1
    leap_every: Annotated[Amount | None, about("Leap year every", "A year that divides by this has a leap day.")] = None
    leap_month: Annotated[Amount | None, about("Leap month", "The month that gets the leap day.")] = None
    leap_day: Annotated[Name | None, about("Leap day's name", "If it has one of its own.")] = None
    start_time: Annotated[TimeOfDay, about("Starting time", "The time of day at which the campaign began.")] = "08:00"
    dawn: Annotated[TimeOfDay, about("Dawn", "The time that Camp goes on to.")] = "06:00"

    @model_validator(mode="after")
    def _starts_on_a_real_day(self) -> Self:
        if self.calendar != "custom":
            return self
        if not self.months:
            raise FieldError("months", "Your own calendar needs at least one month.")
        if self.start_month > len(self.months):
            raise FieldError("start_month", f"The last month is number {len(self.months)}.")
        if self.leap_every and not self.leap_month:
            raise FieldError("leap_month", "Say which month gets the leap day.")
        if self.leap_every and (self.leap_month or 0) > len(self.months):
            raise FieldError("leap_month", f"The last month is number {len(self.months)}.")
        days = self.lengths(self.start_year)[self.start_month - 1]
        if self.start_day > days:
            raise FieldError("start_day", f"{self.months[self.start_month - 1].name} has {days} days.")
        if self.weekdays and self.start_weekday > len(self.weekdays):
            raise FieldError("start_weekday", f"The last weekday is number {len(self.weekdays)}.")
        return self

    def lengths(self, year: int) -> list[int]:
        """The days of each of the GM's own months in that year."""
        lengths = [month.days for month in self.months]
        if self.leap_every and self.leap_month and year % self.leap_every == 0:
            lengths[self.leap_month - 1] += 1
        return lengths
