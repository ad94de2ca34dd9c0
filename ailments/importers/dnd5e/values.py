"""The values that a poison's phrases hold, as the rules spell them."""

import re
from typing import Any

from .. import vocabulary
from . import phrases
from .sentences import Sentence
from .sheet import ABILITIES


def save_and_dc(written: str) -> dict[str, Any]:
    ability, dc = phrases.ABILITY.search(written), phrases.DC.search(written)
    save = next(name for name in ABILITIES if name.startswith(ability[0][:3].lower())) if ability else "constitution"
    return {"save": save} | ({"dc": int(dc[1])} if dc else {})


def spacing(sentence: Sentence) -> str | None:
    if sentence.take(phrases.EACH_TURN) or sentence.take(phrases.ONCE_MORE):
        return "1 round"
    if sentence.take(phrases.EACH_DAY):
        return "1 day"
    if every := sentence.take(phrases.EVERY):
        return vocabulary.duration(f"1 {every['unit']}") if every["unit"] else length(every)
    return None


def conditions_given(sentence: Sentence) -> list[str]:
    lists = (found["names"] or found["named"] for found in sentence.take_all(phrases.GIVES))
    return [vocabulary.condition_name(name) for names in lists for name in phrases.CONDITION.findall(names)]


def dice(found: re.Match[str]) -> str:
    return vocabulary.dice(found["dice"] or found["plain"])


def length(found: re.Match[str]) -> str:
    return vocabulary.duration(re.sub(r"^\d+ ?\((.*)\)", r"\1", found["length"]))


def count(written: str) -> int:
    return vocabulary.COUNTS.get(written.lower()) or int(written)
