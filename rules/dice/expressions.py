"""Dice expressions such as 2d8+10."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator

MOST_DICE = 100
MOST_SIDES = 1000
MOST_PLUS = 1_000_000

_TERM = re.compile(r"(?P<sign>[+-])(?:(?P<count>[0-9]*)d(?P<sides>[0-9]+)|(?P<number>[0-9]+))")
_DASHES = str.maketrans("\u2212\u2013\u2014", "---")


class NotDice(ValueError):
    """As against dice that are understood, and out of bounds."""


@dataclass(frozen=True, slots=True)
class Expression:
    """Groups of (count, sides), and a number added to them."""

    dice: tuple[tuple[int, int], ...] = ()
    plus: int = 0

    @staticmethod
    @lru_cache(maxsize=1024)
    def parse(text: str) -> "Expression":
        """Raises ValueError with a sentence for the person who typed it."""
        dice, plus = _terms(text)
        if sum(count for count, _ in dice) > MOST_DICE:
            raise ValueError(f"An expression can roll at most {MOST_DICE} dice.")
        for count, sides in dice:
            if count < 1 or not 1 <= sides <= MOST_SIDES:
                raise ValueError(f"Roll at least one die, with 1 to {MOST_SIDES:,} sides.")
        if abs(plus) > MOST_PLUS:
            raise ValueError(f"An expression can add at most {MOST_PLUS:,}.")
        return Expression(tuple(dice), plus)

    @property
    def least(self) -> int:
        return sum(count for count, _ in self.dice) + self.plus

    @property
    def most(self) -> int:
        return sum(count * sides for count, sides in self.dice) + self.plus

    @property
    def average(self) -> float:
        return (self.least + self.most) / 2

    @property
    def rolled_twice(self) -> "Expression":
        """Twice the dice, and the same number added."""
        return Expression(tuple((2 * count, sides) for count, sides in self.dice), self.plus)

    def __add__(self, more: int) -> "Expression":
        return Expression(self.dice, self.plus + more)

    def __str__(self) -> str:
        rolled = "+".join(f"{count}d{sides}" for count, sides in self.dice)
        if not rolled:
            return str(self.plus)
        if not self.plus:
            return rolled
        return f"{rolled}{self.plus:+}"


def _terms(text: str) -> tuple[list[tuple[int, int]], int]:
    """The groups of dice in the text, and the sum of its plain numbers."""
    malformed = NotDice(f"“{text[:40]}” is not a dice expression. Write it like 1d6 or 2d8+3.")
    # Spaces are dropped, so "1 2" would otherwise be read as twelve.
    if len(text) > 100 or re.search(r"\d\s+\d", text):
        raise malformed
    rest = "+" + "".join(text.lower().translate(_DASHES).split())
    dice = []
    plus = 0
    while rest:
        term = _TERM.match(rest)
        if not term or (term["sign"] == "-" and term["sides"]):
            raise malformed
        if term["sides"]:
            dice.append((int(term["count"] or 1), int(term["sides"])))
        else:
            plus += int(term["sign"] + term["number"])
        rest = rest[term.end() :]
    return dice, plus


def number_as_text(value: Any) -> Any:
    """Lets a field of dice take a plain number too."""
    if type(value) is int:  # and not a bool
        return str(value)
    return value


def _dice(text: str) -> str:
    expression = Expression.parse(text)
    if expression.most < 1:
        raise ValueError("This must be able to come to 1 or more.")
    return str(expression)


DiceText = Annotated[str, BeforeValidator(number_as_text), AfterValidator(_dice)]
