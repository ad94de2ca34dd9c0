"""A bonus that may be dice and may be a penalty, such as 2, 1d4 or -1d4 (E9)."""

from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator

from rules.dice.expressions import Expression

MOST_BONUS = 999
_MINUS_SIGNS = ("-", "\u2212", "\u2013")


class SignedDice(NamedTuple):
    """The dice and their number are added up, and then multiplied by the sign."""

    sign: int
    amount: Expression

    @property
    def average(self) -> float:
        return self.sign * self.amount.average

    def __str__(self) -> str:
        if self.sign > 0:
            return str(self.amount)
        return f"-{Expression(self.amount.dice, -self.amount.plus)}"


def parse(text: str) -> SignedDice:
    """Raises ValueError with a sentence for the person who typed it."""
    text = text.strip().removeprefix("+")
    if not text.startswith(_MINUS_SIGNS):
        return SignedDice(1, Expression.parse(text))
    rest = Expression.parse(text[1:])
    if not rest.dice:
        return SignedDice(1, Expression.parse(f"0{text}"))
    # The minus belongs to the dice alone: -1d4+1 is the negative of 1d4-1.
    return SignedDice(-1, Expression(rest.dice, -rest.plus))


def with_its_sign(text: str) -> str:
    """As tables say it: "+1d4" or "-2"."""
    if text.startswith("-"):
        return text
    return f"+{text}"


def _tidied(given: Any) -> str:
    if isinstance(given, bool) or not isinstance(given, int | str):
        raise ValueError("This must be a whole number, or dice such as 1d4.")
    bonus = parse(str(given))
    if max(abs(bonus.amount.least), abs(bonus.amount.most)) > MOST_BONUS:
        raise ValueError(f"This can come to at most {MOST_BONUS}.")
    return str(bonus)


BonusText = Annotated[str, BeforeValidator(_tidied)]
