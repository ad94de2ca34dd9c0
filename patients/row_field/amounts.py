"""The number or dice of a change: "7", "2d6+3", "14-5", "22/2"."""

import re
from typing import Any

from patients.row_field.phrase import Word, query
from rules.dice.expressions import Expression
from rules.refusal import invalid

_TERM = r"(?:[0-9]{0,9}d[0-9]{1,9}|[0-9]{1,9})"
PATTERN = rf"{_TERM}(?:[ ]?[-+][ ]?{_TERM})*(?:[ ]?[/*x][ ]?[0-9]{{1,9}})?(?![0-9])"


def value(word: Word) -> Expression:
    """What an amount comes to, whatever its sign."""
    written = word.name.replace(" ", "")
    if re.search("[/*x]", written):
        return _scaled(word, written)
    if word.sign == "-":
        written = _as_damage(word, written)
    try:
        amount = Expression.parse(written)
    except ValueError as error:
        raise invalid(str(error)) from None
    if amount.most < 0:
        raise query(word.typed, "this comes to less than nothing. For two hits, type -14-5.")
    return amount


def number(word: Word) -> int:
    amount = value(word)
    if amount.dice:
        raise query(word.typed, "this takes a number, not dice.")
    return amount.plus


def fields(word: Word) -> dict[str, Any]:
    """The amount as a command takes it."""
    amount = value(word)
    if amount.dice:
        return {"roll": str(amount)}
    return {"amount": amount.plus}


def _as_damage(word: Word, written: str) -> str:
    """After a minus, each further minus adds a hit. After dice it is their modifier."""
    if "d" in written:
        if re.search(" -[0-9]", word.name):
            raise query(word.typed, "for more damage, type -2d6+3. For less, type -2d6-3.")
        return written
    if "+" in written:
        advice = "this could be a sum or a difference. Type the total, or add two hits as -14-5."
        raise query(word.typed, advice)
    return written.replace("-", "+")


def _scaled(word: Word, written: str) -> Expression:
    found = re.fullmatch("([0-9]+)([/*x])2", written)
    if not found:
        raise query(word.typed, "only a single number can be halved or doubled, as in -22/2 or -7*2.")
    if found[2] == "/":
        return Expression(plus=int(found[1]) // 2)
    return Expression(plus=int(found[1]) * 2)
