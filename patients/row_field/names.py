"""Finding a remedy, a stock or a character by a few of its words."""

import re
from collections.abc import Iterable

from rules.values.fields import listed, name_key

MOST_NAMED = 8


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", name_key(text).replace("'", ""))


def same(typed: str, names: Iterable[str]) -> list[str]:
    wanted = words_of(typed)
    return [name for name in names if words_of(name) == wanted] if wanted else []


def begun(typed: str, names: Iterable[str]) -> list[str]:
    """Those in which each typed word starts a word, in any order: "min pot" for Healing Potion (Minor)."""
    starts = words_of(typed)
    found = (name for name in names if all(any(word.startswith(one) for word in words_of(name)) for one in starts))
    return list(found) if starts else []


def spelt_out(typed: str, names: Iterable[str]) -> list[str]:
    """Those that have each typed word whole, in the singular or the plural, so that a rat is no ration."""
    wanted = _singular(typed)
    found = [name for name in names if wanted and wanted <= _singular(name)]
    return [name for name in found if wanted == _singular(name)] or found


def which(choices: list[str]) -> str:
    named = choices if len(choices) <= MOST_NAMED else [*choices[:MOST_NAMED], "another"]
    return f"Which one: {listed(named, 'or')}?"


def _singular(text: str) -> set[str]:
    return {re.sub(r"ies$", "y", word).removesuffix("s") for word in words_of(text)}
