"""Dice expressions and lengths of time, as people write them."""

import pytest

from rules.dice.expressions import Expression
from rules.time import durations


@pytest.mark.parametrize(
    "text, clean, least, most",
    [
        ("2d8+10", "2d8+10", 12, 26),
        (" D6 ", "1d6", 1, 6),
        ("1d6 − 2", "1d6-2", -1, 4),
        ("1d4 + 2 + 2d6", "1d4+2d6+2", 5, 18),
        ("7", "7", 7, 7),
        ("100d6", "100d6", 100, 600),
    ],
)
def test_an_expression(text, clean, least, most):
    expression = Expression.parse(text)
    assert (str(expression), expression.least, expression.most) == (clean, least, most)


@pytest.mark.parametrize(
    "text", ["", "d", "2d", "1d6+", "1d6-1d4", "1 2", "0d6", "1d0", "1d1001", "101d6", "60d6+41d4", "1000001", "٣d6"]
)
def test_a_bad_expression(text):
    with pytest.raises(ValueError, match=r"[a-z] [a-z].*\.$"):
        Expression.parse(text)


@pytest.mark.parametrize(
    "text, clean, seconds",
    [
        ("1 Hours", "1 hour", 3600),
        ("10min", "10 minutes", 600),
        ("1h 30m", "1 hour 30 minutes", 5400),
        ("2 days and 1 round", "2 days 1 round", 172_806),
        ("an hour", "1 hour", 3600),
        ("Two days", "2 days", 172_800),
        ("every three hours", "3 hours", 10_800),
        ("half an hour", "30 minutes", 1800),
        ("an hour and a half", "90 minutes", 5400),
        ("two and a half days", "60 hours", 216_000),
        ("a fortnight", "2 weeks", 1_209_600),
        ("1,5 days", "36 hours", 129_600),
        ("1D4 rounds", "1d4 rounds", 24),
        ("1 yr.", "1 year", 31_536_000),
    ],
)
def test_a_length(text, clean, seconds):
    length = durations.parse(text)
    assert (str(length), length.seconds()) == (clean, seconds)


@pytest.mark.parametrize("text", ["", "10", "hours", "5 ms", "3 parsecs", "1,000 days", "1.5 seconds", "0 days"])
def test_a_bad_length(text):
    with pytest.raises(ValueError, match=r"[a-z] [a-z].*\.$"):
        durations.parse(text)


@pytest.mark.parametrize(
    "seconds, words",
    [(0, "0 s"), (66, "1 min 6 s"), (12_001, "3 h 20 min"), (172_860, "2 days"), (90_000, "1 day 1 h")],
)
def test_a_length_is_spoken_in_its_two_largest_units(seconds, words):
    assert durations.spoken(seconds) == words
