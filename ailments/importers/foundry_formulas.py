"""The part of Foundry's formulas and predicates that depends only on a character's level and feats."""

import ast
import math
import operator
from collections.abc import Callable
from typing import Any

from .nodes import Node


def _first_given(*values: Any) -> Any:
    for value in values:
        if value is not None:
            return value
    return 0


COMPARISONS = {"gte": operator.ge, "gt": operator.gt, "lte": operator.le, "lt": operator.lt, "eq": operator.eq}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    **COMPARISONS,
    "btwn": lambda value, low, high: low <= value <= high,
    "ternary": lambda test, yes, no: yes if test else no,
    "when": lambda test, value: value if test else None,
    "match": _first_given,
    "floor": math.floor,
    "ceil": math.ceil,
    "max": max,
    "min": min,
}
OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
MAX_FORMULA = 300
FORMULA_CHARACTERS = set("abcdefghijklmnopqrstuvwxyz0123456789 ()+-*/,.")


def value_of(formula: Node, level: int) -> int | None:
    """None if it takes more than the level to work out."""
    if formula.whole is not None:
        return formula.whole
    if formula["brackets"] and formula["field"].text in ("", "actor|level"):
        return _by_level(formula["brackets"], level)
    source = formula.text.replace("@actor.system.details.level.value", str(level)).replace("@actor.level", str(level))
    if len(source) > MAX_FORMULA or not set(source) <= FORMULA_CHARACTERS:
        return None
    try:
        return math.floor(_evaluate(ast.parse(source.strip(), mode="eval").body))
    except (SyntaxError, KeyError, TypeError, ValueError, ArithmeticError):
        return None


def _by_level(brackets: Node, level: int) -> int | None:
    """Older files give a value for each range of levels."""
    for bracket in brackets:
        lowest = bracket["start"].whole or 0
        highest = bracket["end"].whole or level
        if lowest <= level <= highest:
            return bracket["value"].whole
    return 0


def _evaluate(node: ast.expr) -> Any:
    """Python's parser reads the formula, and only numbers and the operators and functions above are run."""
    match node:
        case ast.Constant(value=int() | float() as value):
            return value
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -_evaluate(operand)
        case ast.BinOp(left=left, op=op, right=right):
            return OPERATORS[type(op)](_evaluate(left), _evaluate(right))
        case ast.Call(func=ast.Name(id=name), args=arguments):
            return FUNCTIONS[name](*map(_evaluate, arguments))
    raise ValueError("not a formula of the level")


def holds(predicate: Node, level: int, facts: set[str], depth: int = 8) -> bool:
    """Whether a predicate is true of the character at rest. One about the situation is not."""
    if isinstance(predicate.value, str):
        return predicate.value in facts
    if not depth:
        return False
    if not isinstance(predicate.value, dict):
        return all(holds(part, level, facts, depth - 1) for part in predicate)
    return all(_test(word, operand, level, facts, depth - 1) for word, operand in predicate.pairs() if operand)


def _test(word: str, operand: Node, level: int, facts: set[str], depth: int) -> bool:
    parts = list(operand) if isinstance(operand.value, list) else [operand]
    if word in COMPARISONS:
        bound = parts[-1].whole
        return parts[0].text == "self:level" and bound is not None and bool(COMPARISONS[word](level, bound))
    results = [holds(part, level, facts, depth) for part in parts]
    if word in ("not", "nor"):
        return not any(results)
    if word in ("or", "any"):
        return any(results)
    return word in ("and", "all") and all(results)
