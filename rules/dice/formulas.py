"""Dice that may add the user's `level` and casting modifier, such as 2d8+mod (R2)."""

import re
from collections import Counter
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BeforeValidator

from rules.dice.expressions import Expression, NotDice

_WORD = re.compile(r"(?:^|\+)\s*(level|lvl|modifier|mod)\s*(?=$|[-+])")


class Formula(NamedTuple):
    dice: Expression
    levels: int
    mods: int

    def at(self, level: int, mod: int) -> Expression:
        return self.dice + (self.levels * level + self.mods * mod)

    def __str__(self) -> str:
        dice = [str(self.dice)] if self.dice != Expression() else []
        return "+".join(dice + ["level"] * self.levels + ["mod"] * self.mods) or "0"


@lru_cache(maxsize=1024)
def parse(text: str) -> Formula:
    """Raises ValueError with a sentence."""
    typed = text.strip().lower()[:200]
    words = [word[0] for word in _WORD.findall(typed)]
    rest = _WORD.sub("", typed).strip()
    try:
        dice = Expression.parse(f"0{rest}" if words and rest[:1] in ("", "+", "-") else rest)
    except NotDice:
        raise ValueError(f"“{text[:40]}” is not dice. Write it like 2d8+3, 1d8+mod or 1d10+level.") from None
    return Formula(dice, words.count("l"), words.count("m"))


def added(*terms: tuple[Expression, int]) -> Expression:
    """Each expression so many times, with like dice together."""
    counts: Counter[int] = Counter()
    for expression, times in terms:
        for count, sides in expression.dice:
            counts[sides] += count * times
    plus = sum(expression.plus * times for expression, times in terms)
    return Expression(tuple((count, sides) for sides, count in counts.items() if count), plus)


def _as_text(value: Any) -> Any:
    return str(value) if type(value) is int else value


def _clean(text: str) -> str:
    formula = parse(text)
    if formula.at(1, 1).most < 1:
        raise ValueError("This must be able to come to 1 or more.")
    return str(formula)


FormulaText = Annotated[str, BeforeValidator(_as_text), AfterValidator(_clean)]
