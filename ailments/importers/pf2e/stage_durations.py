"""Finding a stage's duration among its words."""

import re
from typing import NamedTuple

from .. import vocabulary
from ..vocabulary import CONDITION, DAMAGE_TYPE, DURATION, UNIT
from .clauses import pattern

BRACKETS = re.compile(r" ?[(\[]([^()\[\]]*+)(?:[)\]]|$)")
# Inside brackets, a remark may follow the duration or come before it: “(1 day; see below)”.
DURATION_FIRST = pattern(rf"(?:duration:? |for |lasts )?({DURATION})\.?(?:[,;] ?(.*)| (or until .*))?")
DURATION_LAST = pattern(rf"(?:[,;] |(?<!\d)[,;])({DURATION})$")
# “1d6 damage, 1 round”
UNBRACKETED = pattern(rf"(?:,(?= )|damage|{CONDITION}(?: \d\d?(?= \d))?)( (?:- )?({DURATION})\)?)$")
# Brackets at the end that are meant as a duration, and are none that can be run: “(1-4 days)”, “(a few hours)”.
LIKE_A_DURATION = pattern(
    rf" ?\(((?:\d|up to |about |half |a few )[^()]{{0,30}}?(?:{UNIT}|turns?\b)[^()]{{0,30}}"
    rf"|(?:[a-z-]{{1,12}} )?{UNIT}|\d[\dd]{{0,5}}(?: (?!{DAMAGE_TYPE}|f[eo]{{2}}t)[a-z]{{1,9}})?)\)$"
)
SENTENCE_END = re.compile(r"\.(?: |$)|(?<=\)) (?=[A-Z][a-z])")
# What follows the duration is still part of the stage's sentence.
GOES_ON = pattern(r"[,;:.]| ?[(\[—-]| (?:and|plus|but|except|or|&|\+|if|unless|when|while|until|then|with)(?!\w)")


class TimedStage(NamedTuple):
    duration: str | None
    body: str  # the stage's words without its duration
    afterword: str = ""  # the sentences that follow the duration


class Bracketed(NamedTuple):
    brackets: re.Match[str]
    duration: str
    remark: str  # whatever else the brackets hold


def take_duration(written: str) -> TimedStage:
    """Of several durations in one sentence, the last is the stage's."""
    found: Bracketed | None = None
    end = len(written)
    for brackets in BRACKETS.finditer(written):
        if brackets.start() >= end:
            break
        bracketed = _duration_in(brackets)
        if not bracketed:
            continue
        if not found and brackets.start():
            stop = SENTENCE_END.search(written, brackets.end())
            if stop:
                end = stop.start()
        found = bracketed
    if not found:
        return _without_brackets(written)

    brackets = found.brackets
    if brackets.start() and not GOES_ON.match(written, brackets.end()):
        end = brackets.end()
    body = written[: brackets.start()]
    if found.remark:
        body += f" ({found.remark})"
    body += written[brackets.end() : end]
    return TimedStage(vocabulary.duration(found.duration), body.strip(":- "), written[end:].lstrip(". "))


def has_a_duration(text: str) -> bool:
    return any(map(_duration_in, BRACKETS.finditer(text)))


def _without_brackets(written: str) -> TimedStage:
    bare = UNBRACKETED.search(written)
    if not bare:
        return TimedStage(None, written)
    return TimedStage(vocabulary.duration(bare[2]), written[: bare.start(1)].rstrip(","))


def _duration_in(brackets: re.Match[str]) -> Bracketed | None:
    inside = brackets[1].strip()
    first = DURATION_FIRST.fullmatch(inside)
    if first:
        return Bracketed(brackets, first[1], first[2] or first[3] or "")
    last = DURATION_LAST.search(inside)
    if last:
        return Bracketed(brackets, last[1], inside[: last.start()])
    return None
