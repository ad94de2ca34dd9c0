"""Dice that may add the user's `level` and casting modifier, such as 2d8+mod (R2)."""

import re
from collections import Counter
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BeforeValidator

from rules.dice.expressions import Expression, NotDice, number_as_text

_WORD = re.compile(r"(?:^|\+)\s*(level|lvl|modifier|mod)\s*(?=$|[-+])")


class Formula(NamedTuple):
    dice: Expression
    levels: int  # how many times the level is added
    mods: int  # and the casting modifier

    def at(self, level: int, mod: int) -> Expression:
        return self.dice + (self.levels * level + self.mods * mod)

    def __str__(self) -> str:
        terms = []
        if self.dice != Expression():
            terms.append(str(self.dice))
        terms += ["level"] * self.levels
        terms += ["mod"] * self.mods
        return "+".join(terms) or "0"


@lru_cache(maxsize=1024)
def parse(text: str) -> Formula:
    """Raises ValueError with a sentence."""
    typed = text.strip().lower()[:200]
    words = _WORD.findall(typed)
    rest = _WORD.sub("", typed).strip()
    if words and rest[:1] in ("", "+", "-"):
        rest = f"0{rest}"  # a word came first, so what is left has no first term
    try:
        dice = Expression.parse(rest)
    except NotDice:
        raise ValueError(f"“{text[:40]}” is not dice. Write it like 2d8+3, 1d8+mod or 1d10+level.") from None
    levels = words.count("level") + words.count("lvl")
    return Formula(dice, levels, len(words) - levels)


def added(*terms: tuple[Expression, int]) -> Expression:
    """Each expression so many times, with like dice together."""
    counts: Counter[int] = Counter()
    for expression, times in terms:
        for count, sides in expression.dice:
            counts[sides] += count * times
    plus = sum(expression.plus * times for expression, times in terms)
    return Expression(tuple((count, sides) for sides, count in counts.items() if count), plus)


def _clean(text: str) -> str:
    formula = parse(text)
    if formula.at(1, 1).most < 1:
        raise ValueError("This must be able to come to 1 or more.")
    return str(formula)


FormulaText = Annotated[str, BeforeValidator(number_as_text), AfterValidator(_clean)]
