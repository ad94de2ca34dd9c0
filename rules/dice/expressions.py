"""Dice expressions such as 2d8+10."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator

MOST_DICE = 100
MOST_SIDES = 1000
MOST_PLUS = 1_000_000

_TERM = re.compile(r"([+-])(?:([0-9]*)d([0-9]+)|([0-9]+))")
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
        malformed = NotDice(f"“{text[:40]}” is not a dice expression. Write it like 1d6 or 2d8+3.")
        if len(text) > 100 or re.search(r"\d\s+\d", text):
            raise malformed
        rest = "+" + "".join(text.lower().translate(_DASHES).split())
        dice, plus = [], 0
        while rest:
            term = _TERM.match(rest)
            if not term or (term[1] == "-" and term[3]):
                raise malformed
            if term[3]:
                dice.append((int(term[2] or 1), int(term[3])))
            else:
                plus += int(term[1] + term[4])
            rest = rest[term.end() :]
        if sum(count for count, _ in dice) > MOST_DICE:
            raise ValueError(f"An expression can roll at most {MOST_DICE} dice.")
        if not all(count >= 1 and 1 <= sides <= MOST_SIDES for count, sides in dice):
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
        return f"{rolled}{self.plus:+}" if self.plus else rolled


def _amount(value: Any) -> Any:
    return str(value) if type(value) is int else value


def _dice(text: str) -> str:
    expression = Expression.parse(text)
    if expression.most < 1:
        raise ValueError("This must be able to come to 1 or more.")
    return str(expression)


DiceText = Annotated[str, BeforeValidator(_amount), AfterValidator(_dice)]
