"""Lengths of game time as people write them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, WrapValidator

from rules.dice.expressions import Expression

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
YEAR = 365 * DAY
LONGEST = 100 * YEAR
USUAL_ROUND = 6

_SECONDS = {"second": 1, "minute": MINUTE, "hour": HOUR, "day": DAY, "week": WEEK, "month": 30 * DAY, "year": YEAR}
_SPELLINGS = {
    "second": "s sec",
    "round": "r rd rnd",
    "minute": "m min",
    "hour": "h hr",
    "day": "d",
    "week": "w wk",
    "month": "mo mon",
    "year": "y yr",
}


def _units_by_spelling() -> dict[str, str]:
    units: dict[str, str] = {}
    for unit, short in _SPELLINGS.items():
        units |= dict.fromkeys([unit, *short.split()], unit)
    return units


_UNITS = _units_by_spelling()
RATES = {
    "hourly": "1 hour",
    "daily": "1 day",
    "nightly": "1 day",
    "weekly": "1 week",
    "monthly": "1 month",
    "yearly": "1 year",
}
_EVERY = re.compile(r"^(?:every|each) ")
_NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
# Each is tried in turn, so a later one sees the figures that an earlier one wrote.
_IN_FIGURES = (
    *((rf"\b{word} ", f"{number} ") for number, word in enumerate(_NUMBER_WORDS, 2)),
    (r"\b(?:a|one|1) fortnight\b", "2 weeks"),
    (r"^(?:half an?|a half|half) ", "0.5 "),
    (r"^(?:an?|one) ([a-z]+ )?and a half\b", r"1 \1and a half"),
    (r"^([0-9]+) and a half ([a-z]+)$", r"\1.5 \2"),
    (r"^([0-9]+) ([a-z]+) and a half$", r"\1.5 \2"),
)
_PART = re.compile(
    r"(?P<amount>[0-9]*d[0-9]+(?: ?[+-] ?[0-9]+)?(?= )|[0-9]+(?:[.,][0-9]+)?|(?:an?|one)(?= ))"
    r" ?(?P<unit>[a-z]+)\.?,? ?(?:and )?"
)


class NotALength(ValueError):
    """As against a length that is understood, and out of bounds."""


@dataclass(frozen=True, slots=True)
class Duration:
    """Amounts of units, kept as written because a campaign sets the length of a round."""

    parts: tuple[tuple[Expression, str], ...]

    @property
    def rolled(self) -> bool:
        return any(amount.dice for amount, _ in self.parts)

    def seconds(self, round_length: int = USUAL_ROUND) -> int:
        """The length, or the greatest length if it has dice."""
        return sum(amount.most * unit_seconds(unit, round_length) for amount, unit in self.parts)

    def __str__(self) -> str:
        return " ".join(f"{amount} {unit}{'' if str(amount) == '1' else 's'}" for amount, unit in self.parts)


def unit_seconds(unit: str, round_length: int) -> int:
    if unit == "round":
        return round_length
    return _SECONDS[unit]


@lru_cache(maxsize=1024)
def seconds_in(text: str, round_length: int) -> int:
    if text == "none":
        return 0
    return parse(text).seconds(round_length)


@lru_cache(maxsize=1024)
def parse(text: str) -> Duration:
    """Reads "3 rounds", "1h 30m", "1.5 days", "half an hour", "daily" or "1d4 hours", or raises ValueError."""
    malformed = NotALength(f"“{text[:40]}” is not a length of time. Write it like 3 rounds, 10 minutes or 2 days.")
    rest = " ".join(text.lower().split())
    rest = RATES.get(rest, rest)
    for words, figures in _IN_FIGURES:
        rest = re.sub(words, figures, rest)
    every = _EVERY.match(rest)
    if every:
        rest = rest[every.end() :]
        if not rest[:1].isdecimal():
            rest = f"1 {rest}"  # "every day"
    if not rest or len(rest) > 100:
        raise malformed
    parts = []
    while rest:
        part = _PART.match(rest)
        if not part or part["unit"] == "ms":  # that is no plural of "m"
            raise malformed
        unit = _UNITS.get(part["unit"]) or _UNITS.get(part["unit"].removesuffix("s"))
        if not unit:
            raise malformed
        parts.append(_read_part(part["amount"], unit))
        rest = rest[part.end() :]
    duration = Duration(tuple(parts))
    if duration.seconds() > LONGEST:
        raise ValueError("A length of time can be at most 100 years.")
    if duration.seconds() <= 0:
        raise ValueError("A length of time must be more than nothing.")
    return duration


def _read_part(amount: str, unit: str) -> tuple[Expression, str]:
    if amount in ("a", "an", "one"):
        return Expression(plus=1), unit
    if "d" in amount:
        return Expression.parse(amount), unit
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", amount):
        raise ValueError(f"“{amount}” could be a fraction or thousands. Write it without the separator.")
    number = Fraction(amount.replace(",", "."))
    if number.denominator == 1:
        return Expression(plus=int(number)), unit
    seconds = number * _SECONDS.get(unit, 1)
    if seconds.denominator != 1:
        raise ValueError(f"{amount} {unit}s is not a whole number of {'rounds' if unit == 'round' else 'seconds'}.")
    # A fraction becomes a whole number of the largest unit that allows it: 1.5 days is 36 hours.
    for smaller in ("day", "hour", "minute"):
        if seconds % _SECONDS[smaller] == 0:
            return Expression(plus=int(seconds) // _SECONDS[smaller]), smaller
    return Expression(plus=int(seconds)), "second"


def readable(text: str) -> str:
    """A length as it was written, but a count of seconds in larger units: "4 days" for "345600 seconds"."""
    duration = parse(text)
    if duration.rolled or any(unit != "second" for _, unit in duration.parts):
        return str(duration)
    seconds, parts = duration.seconds(), []
    for unit in ("year", "day", "hour", "minute", "second"):
        count, seconds = divmod(seconds, _SECONDS[unit])
        if count:
            parts.append((Expression(plus=count), unit))
    return str(Duration(tuple(parts)))


def spoken(seconds: int) -> str:
    """A length in its two largest units: "3 h 20 min"."""
    words: list[str] = []
    for label, size in (("year", YEAR), ("day", DAY), ("h", HOUR), ("min", MINUTE), ("s", 1)):
        count, seconds = divmod(seconds, size)
        if size >= DAY and count > 1:
            label += "s"
        if count:
            words.append(f"{count} {label}")
        elif words:
            break  # the next unit down is nothing, and any smaller one is too fine to tell
    return " ".join(words[:2]) or "0 s"


def _or_none(text: Any, read_length: Callable[[Any], str]) -> str:
    if str(text).strip().lower() == "none":
        return "none"
    return read_length(text)


def _fixed(text: str) -> str:
    if parse(text).rolled:
        raise ValueError("This length of time can't be dice.")
    return text


RolledLength = Annotated[str, AfterValidator(lambda text: str(parse(text)))]
Length = Annotated[RolledLength, AfterValidator(_fixed)]
Wait = Annotated[Length, WrapValidator(_or_none)]  # a length, or "none"
