"""Finding the stages in a stat block, and following "as stage N"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from rules.refusal import invalid
from rules.values.fields import listed

from ..reading import MAX_AILMENTS, MAX_PROSE, check_count
from ..text import one_line, shorten
from ..titles import ABILITY, CAPITALISED
from ..vocabulary import CONDITION
from .clauses import PREVIOUS
from .effects import Stage, read_stage
from .stage_durations import take_duration

MAX_STAGES = 20
MAX_CITED = 120
STAGE = re.compile(r"(?<![a-z])stage\s{0,2}(\d\d?)(?!d\d)", re.IGNORECASE)
# The words before and after a stage that a sentence only mentions: “as stage 2”, “stage 2 lasts”.
POINTS_AT = re.compile(
    r"\b(?:as|at|to|see|below|above|beyond|past|the|of|from|in|into|than|on|until|per|for|during|after|before|or"
    r"|reach(?:es|ed|ing)?|enters?|is|its|has|with|by|through|like)\s+$",
    re.IGNORECASE,
)
SPOKEN_OF = re.compile(r"\s?[,;)']|\s(?:is|has|or|of|on|and|lasts|instead|effects?)\s")
# What stands before a label: any punctuation, or more surely the end of another stage.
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
    rf"|\) (?={CAPITALISED} (?:(?:Single|Two|Three|Free) Action|Reaction))"  # a web page copied as one line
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
        if label.number == 1 and label.likeness is Likeness.CERTAIN:
            runs.append([label])
            check_count(len(runs), MAX_AILMENTS, "ailments")
            continue
        if not runs:
            continue
        run = runs[-1]
        last = run[-1]
        if label.number == last.number and label.likeness > last.likeness:
            run[-1] = label  # the earlier one was only a mention
        elif label.likeness is Likeness.CERTAIN or _follows(text, last, label):
            run.append(label)
            check_count(len(run), MAX_STAGES, "stages in an ailment")
    return runs


def _follows(text: str, last: Label, label: Label) -> bool:
    """A doubtful label counts if it is the next in number, and near."""
    if label.number != last.number + 1 or label.start - last.end >= MAX_PROSE:
        return False
    return label.likeness is Likeness.FAIR or "\n\n" not in text[last.end : label.start].strip()


def _labels(text: str) -> Iterator[Label]:
    # In text that is typed all in one case, a capital letter tells nothing.
    one_case = text.islower() or text.isupper() or not ("Stage" in text or "STAGE" in text)
    for match in STAGE.finditer(text):
        likeness = _likeness(match, one_case)
        if likeness:
            yield Label(int(match[1]), match.start(), match.end(), likeness)


def _likeness(match: re.Match[str], one_case: bool) -> Likeness | None:
    before = match.string[max(0, match.start() - 12) : match.start()]
    has_capital = match[0][0] == "S"
    if POINTS_AT.search(before) or SPOKEN_OF.match(match.string, match.end()):
        if has_capital and AFTER_A_STAGE.search(before):
            return Likeness.SLIGHT
        return None
    opens = OPENS.search(before)
    if match[1] == "1" and (has_capital or (opens and before.rstrip().endswith(";"))):
        return Likeness.CERTAIN
    if opens and (has_capital or one_case):
        return Likeness.CERTAIN
    if opens or has_capital:
        return Likeness.FAIR
    return None


def end_of_last_stage(text: str) -> int:
    """Where a block's last stage stops, in the text that follows its label."""
    text = text[: 2 * MAX_PROSE]
    first_paragraph = one_line(text.strip().partition("\n\n")[0])
    is_timed = take_duration(first_paragraph).duration is not None
    for count, match in enumerate(MAY_END.finditer(text)):
        so_far = text[: match.end()]
        if not so_far.strip(": \n") or UNFINISHED.search(so_far.rstrip()[-6:]):
            continue
        # A line may happen to end with a sentence, in a stage whose duration is still to come.
        may_go_on = count <= 5 and is_timed and match[0] == ".\n" and NEXT_SENTENCE.match(text, match.end())
        if not may_go_on:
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
        _follow_reference(name, stages, number, ())
    return stages, notes + _remarks(stages)


def _follow_reference(name: str, stages: list[Stage], number: int, asked_by: tuple[int, ...]) -> None:
    """Fills in a stage that is "as stage N". `asked_by` are the stages that refer to it in turn."""
    stage = stages[number - 1]
    if stage.same_as is None:
        return
    if stage.same_as == PREVIOUS:
        stage.same_as = number - 1
    if not 1 <= stage.same_as <= len(stages):
        raise invalid(f"{name}: stage {number} is “as stage {stage.same_as}”, and there is no such stage.")
    if number in asked_by:
        raise invalid(f"{name}: stage {number} is “as stage {stage.same_as}”, which leads back to it.")
    _follow_reference(name, stages, stage.same_as, (*asked_by, number))
    _inherit(stage, stages[stage.same_as - 1])
    stage.same_as = None


def _inherit(stage: Stage, model: Stage) -> None:
    _inherit_damage(stage, model)
    stage.persistent = model.persistent | stage.persistent
    inherited = {name: value for name, value in model.conditions.items() if name not in stage.lifts}
    stage.conditions = inherited | stage.conditions
    if not stage.duration and not stage.unclear_duration:
        stage.duration = model.duration
        stage.unclear_duration = model.unclear_duration
    stage.kills = stage.kills or model.kills
    stage.text = "; ".join(filter(None, [model.text, stage.text]))


def _inherit_damage(stage: Stage, model: Stage) -> None:
    if not (stage.replaces and stage.damage):
        stage.damage = model.damage + stage.damage
    elif model.text and not model.damage:
        # New numbers for damage that could not be run there can't be run here either.
        amounts = " and ".join(dice for dice, _ in stage.damage)
        stage.text = f"but {amounts} damage; {stage.text}".rstrip("; ")
        stage.damage = []
    elif len(model.damage) == 1:
        # "but 2d6 damage" is of the same type.
        models_type = model.damage[0][1]
        stage.damage = [(dice, kind or models_type) for dice, kind in stage.damage]


def _remarks(stages: list[Stage]) -> list[str]:
    last_mentioned = 0
    with_several, untimed, wordy, valueless = [], [], [], []
    for number, stage in enumerate(stages, 1):
        last_mentioned = max([last_mentioned, *map(int, MENTION.findall(stage.text))])
        if stage.other_durations:
            with_several.append(number)
        if not (stage.duration or stage.unclear_duration or stage.kills):
            untimed.append(number)
        if stage.text:
            wordy.append(number)
        if stage.without_values:
            valueless.append(f"{listed(stage.without_values)} in stage {number}")

    remarks = []
    if last_mentioned > len(stages):
        remarks.append(f"The text speaks of a stage {last_mentioned}, but the last one found is stage {len(stages)}.")
    if valueless:
        remarks.append(f"No value is given for {'; '.join(valueless)}. Each was taken as 1: check it against the book.")
    if with_several:
        remarks.append(f"More than one duration is given for {_numbered(with_several)}. The last was taken.")
    if untimed:
        remarks.append(f"No duration is given for {_numbered(untimed)}, so no save is rolled from there.")
    if wordy:
        texts = ", ".join(dict.fromkeys(f"“{shorten(stages[number - 1].text, MAX_CITED)}”" for number in wordy))
        remarks.append(f"Part of {_numbered(wordy)} can't be run, and is kept as text for you to apply: {texts}")
    return remarks


def _numbered(numbers: list[int]) -> str:
    """“stage 2”, or “stages 1 and 3”."""
    if len(numbers) == 1:
        return f"stage {numbers[0]}"
    return f"stages {listed(map(str, numbers))}"
