"""Finding the stages in a stat block, and following "as stage N"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from rules.refusal import invalid
from rules.values.fields import listed

from .clauses import PREVIOUS
from .effects import Stage, read_stage, take_duration
from .reading import MAX_AILMENTS, MAX_PROSE, check_count
from .text import one_line, shorten
from .titles import ABILITY
from .vocabulary import CONDITION

MAX_STAGES = 20
MAX_CITED = 120
STAGE = re.compile(r"(?<![a-z])stage\s{0,2}(\d\d?)(?!d\d)", re.IGNORECASE)
POINTS_AT = re.compile(
    r"\b(?:as|at|to|see|below|above|beyond|past|the|of|from|in|into|than|on|until|per|for|during|after|before|or"
    r"|reach(?:es|ed|ing)?|enters?|is|its|has|with|by|through|like)\s+$",
    re.IGNORECASE,
)
SPOKEN_OF = re.compile(r"\s?[,;)']|\s(?:is|has|or|of|on|and|lasts|instead|effects?)\s")
OPENS = re.compile(r"(?:^|[;,.):\n])\s*(?:and )?$")
AFTER_A_STAGE = re.compile(r"(?:\)[;,.]?\s|;\s|\n\n)$")
MENTION = re.compile(r"\bstages? (?:\d\d?(?:-| and | to ))?(\d\d?)\b", re.IGNORECASE)
NEW_BLOCK = re.compile(r"Saving\sThrow")
# The end of a line at which the last stage could stop, before a line that starts something else.
MAY_END = re.compile(
    rf"(?:[.)\d]|(?i:damage|poison|dead|death|{CONDITION}))\n"
    rf"(?!Fortitude|Reflex|Will|Hit|Steps?\b|Medicine|And\b|Plus\b|Damage|Poison\sDamage|(?i:{CONDITION}))"
    r"(?=[A-Z][a-z ])"
    r"|\n\n(?![a-z\d(]|Stage)"
    rf"|\n(?={ABILITY})"
)
UNFINISHED = re.compile(r"(?:,|\b(?:a|all|an|and|by|for|from|in|its|of|or|the|to|with))$")
NEXT_SENTENCE = re.compile(r"[A-Z][a-z']*+,?\s[a-z]")


class Likeness(IntEnum):
    """How much a "Stage N" looks like a label, as against a mention in a sentence."""

    SLIGHT = 1  # it reads as a mention, but stands where a label would
    FAIR = 2
    CERTAIN = 3


@dataclass(frozen=True)
class Label:
    number: int
    start: int
    end: int
    likeness: Likeness


def find_runs(text: str) -> list[list[Label]]:
    """The "Stage N" labels of each stat block in the text."""
    runs: list[list[Label]] = []
    for label in _labels(text):
        last = runs[-1][-1] if runs else None
        if label.number == 1 and label.likeness is Likeness.CERTAIN:
            runs.append([label])
            check_count(len(runs), MAX_AILMENTS, "ailments")
        elif last and label.number == last.number and label.likeness > last.likeness:
            runs[-1][-1] = label
        elif last and (label.likeness is Likeness.CERTAIN or _follows(text, last, label)):
            runs[-1].append(label)
            check_count(len(runs[-1]), MAX_STAGES, "stages in an ailment")
    return runs


def _follows(text: str, last: Label, label: Label) -> bool:
    near = label.number == last.number + 1 and label.start - last.end < MAX_PROSE
    return near and (label.likeness is Likeness.FAIR or "\n\n" not in text[last.end : label.start].strip())


def _labels(text: str) -> Iterator[Label]:
    one_case = text.islower() or text.isupper() or not ("Stage" in text or "STAGE" in text)
    for match in STAGE.finditer(text):
        if likeness := _likeness(match, one_case):
            yield Label(int(match[1]), match.start(), match.end(), likeness)


def _likeness(match: re.Match[str], one_case: bool) -> Likeness | None:
    before = match.string[max(0, match.start() - 12) : match.start()]
    capital = match[0][0] == "S"
    if POINTS_AT.search(before) or SPOKEN_OF.match(match.string, match.end()):
        return Likeness.SLIGHT if capital and AFTER_A_STAGE.search(before) else None
    opens = OPENS.search(before)
    first = match[1] == "1" and (capital or (opens and before.rstrip().endswith(";")))
    if first or (opens and (capital or one_case)):
        return Likeness.CERTAIN
    return Likeness.FAIR if opens or capital else None


def end_of_last_stage(text: str) -> int:
    """Where a block's last stage stops, in the text that follows its label."""
    text = text[: 2 * MAX_PROSE]
    timed = take_duration(one_line(text.strip().partition("\n\n")[0]))[0] is not None
    for count, match in enumerate(MAY_END.finditer(text)):
        so_far = text[: match.end()]
        if not so_far.strip(": \n") or UNFINISHED.search(so_far.rstrip()[-6:]):
            continue
        # A line may happen to end with a sentence, in a stage whose duration is still to come.
        if count > 5 or not timed or match[0] != ".\n" or not NEXT_SENTENCE.match(text, match.end()):
            return match.end()
        stage = read_stage(so_far)
        if stage.duration or stage.kills:
            return match.end()
    return len(text)


def read_stages(name: str, labels: list[Label], bodies: list[str]) -> tuple[list[Stage], list[str]]:
    """The stages, and what the GM should know about them."""
    notes = []
    for place, label in enumerate(labels, 1):
        if label.number > place:
            raise invalid(f"{name}: stage {place} is missing; the text goes on with stage {label.number}.")
        if label.number < place and NEW_BLOCK.search(bodies[place - 2]):
            raise invalid(f"The stat block after {name} has no stage 1; it begins with stage {label.number}.")
        if label.number < place:
            notes.append(f"Stage {label.number} is given twice. The later one is read as stage {place}.")
    stages = [read_stage(body) for body in bodies]
    for number in range(1, len(stages) + 1):
        _inherit(name, stages, number, ())
    return stages, notes + list(_remarks(stages))


def _inherit(name: str, stages: list[Stage], number: int, asked_by: tuple[int, ...]) -> None:
    stage = stages[number - 1]
    if stage.same_as is None:
        return
    if stage.same_as == PREVIOUS:
        stage.same_as = number - 1
    if not 1 <= stage.same_as <= len(stages):
        raise invalid(f"{name}: stage {number} is “as stage {stage.same_as}”, and there is no such stage.")
    if number in asked_by:
        raise invalid(f"{name}: stage {number} is “as stage {stage.same_as}”, which leads back to it.")
    _inherit(name, stages, stage.same_as, (*asked_by, number))
    model = stages[stage.same_as - 1]
    if stage.replaces and stage.damage and model.text and not model.damage:
        # New numbers for damage that could not be run there can't be run here either.
        amounts = " and ".join(dice for dice, _ in stage.damage)
        stage.text, stage.damage = f"but {amounts} damage; {stage.text}".rstrip("; "), []
    elif not (stage.replaces and stage.damage):
        stage.damage = model.damage + stage.damage
    elif len(model.damage) == 1:  # "but 2d6 damage" is of the same type
        stage.damage = [(dice, kind or model.damage[0][1]) for dice, kind in stage.damage]
    stage.persistent = model.persistent | stage.persistent
    stage.conditions = {name: n for name, n in model.conditions.items() if name not in stage.lifts} | stage.conditions
    if not stage.duration and not stage.unclear_duration:
        stage.duration, stage.unclear_duration = model.duration, model.unclear_duration
    stage.kills = stage.kills or model.kills
    stage.text = "; ".join(text for text in (model.text, stage.text) if text)
    stage.same_as = None


def _remarks(stages: list[Stage]) -> Iterator[str]:
    numbered = list(enumerate(stages, 1))
    last_named = max((int(number) for stage in stages for number in MENTION.findall(stage.text)), default=0)
    if last_named > len(stages):
        yield f"The text speaks of a stage {last_named}, but the last one found is stage {len(stages)}."
    if several := [n for n, stage in numbered if stage.other_durations]:
        yield f"More than one duration is given for {_listed(several)}. The last was taken."
    if untimed := [n for n, stage in numbered if not (stage.duration or stage.unclear_duration or stage.kills)]:
        yield f"No duration is given for {_listed(untimed)}, so no save is rolled from there."
    if wordy := [n for n, stage in numbered if stage.text]:
        texts = ", ".join(dict.fromkeys(f"“{shorten(stages[n - 1].text, MAX_CITED)}”" for n in wordy))
        yield f"Part of {_listed(wordy)} can't be run, and is kept as text for you to apply: {texts}"


def _listed(numbers: list[int]) -> str:
    return f"stage{'s' if numbers[1:] else ''} {listed(map(str, numbers))}"
