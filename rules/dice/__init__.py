"""Dice with no game around them: expressions, checks, bonuses, and where faces come from."""

from rules.dice.expressions import MOST_DICE, MOST_PLUS, MOST_SIDES, Expression

__all__ = ["MOST_DICE", "MOST_PLUS", "MOST_SIDES", "Expression"]
