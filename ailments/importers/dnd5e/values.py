"""The values that a poison's phrases hold, as the rules spell them."""

import re

from .. import vocabulary
from . import phrases
from .sentences import Sentence
from .sheet import ability_named

AVERAGE_BEFORE_DICE = re.compile(r"^\d+ ?\((.*)\)")  # “7 (2d6) hours”


def ability(save: re.Match[str]) -> str | None:
    """Of a match of SAVE, as is `dc`."""
    found = phrases.ABILITY.search(save[0])
    if not found:
        return None
    return ability_named(found[0])


def dc(save: re.Match[str]) -> int | None:
    found = phrases.DC.search(save[0])
    if not found:
        return None
    return int(found[1])


def take_spacing(sentence: Sentence) -> str | None:
    """How often a save comes."""
    if sentence.take(phrases.EACH_TURN) or sentence.take(phrases.ONCE_MORE):
        return "1 round"
    if sentence.take(phrases.EACH_DAY):
        return "1 day"
    every = sentence.take(phrases.EVERY)
    if not every:
        return None
    if every["unit"]:
        return vocabulary.duration(f"1 {every['unit']}")
    return length(every)


def take_conditions(sentence: Sentence) -> dict[str, str | None]:
    """The conditions that a sentence gives, each with how long it lasts, if the sentence says."""
    sentence.skip_all(phrases.CHOICE)
    givings = sentence.take_all(phrases.GIVES)
    if not givings:
        return {}
    lengths = {found.start(): length(found) for found in sentence.take_all(phrases.LASTS)}
    lengths |= {found.start(): "1 round" for found in sentence.take_all(phrases.NEXT_TURN)}

    conditions = {}
    for giving in givings:
        for name in phrases.CONDITION.findall(giving["names"] or giving["named"]):
            conditions[vocabulary.condition_name(name)] = _length_for(giving.start(), lengths)
    return conditions


def _length_for(place: int, lengths: dict[int, str]) -> str | None:
    """The next one in the sentence or, with none to come, the last: "For 1 hour, it is blinded"."""
    later = [start for start in lengths if start > place]
    if later:
        return lengths[min(later)]
    if lengths:
        return lengths[max(lengths)]
    return None


def conditions_spoken_of(sentence: Sentence) -> list[str]:
    """Those in phrases such as "while poisoned" and "the poisoned creature"."""
    return [vocabulary.condition_name(found[found.lastindex or 0]) for found in phrases.WHILE.finditer(sentence.rest)]


def dice(found: re.Match[str]) -> str:
    return vocabulary.dice(found["dice"] or found["plain"])


def length(found: re.Match[str]) -> str:
    return vocabulary.duration(AVERAGE_BEFORE_DICE.sub(r"\1", found["length"]))


def count(written: str) -> int:
    if written.lower() == "another":
        return 1
    return vocabulary.COUNTS.get(written.lower()) or int(written)
