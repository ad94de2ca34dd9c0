"""Parting text into Pathfinder's stat blocks, each a head and the words of its stages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ..titles import WITH_VIRULENT, marked_title
from ..vocabulary import DURATION
from .stages import Label, end_of_last_stage, find_runs

MAX_HEAD = 6_000
MAX_LATE_FIELDS = 5
SAVE = r"(?a:fort(?:itude)?|ref(?:lex)?|will)\b"
GAP = r"[\s,:.(-]{0,4}"
# “DC 17 Fortitude”, with the save before or after the DC, and either perhaps missing.
CHECK = (
    rf"(?:(?:basic\s)?(?P<before>{SAVE})(?:\ssave)?{GAP})?(?:DC{GAP})?(?P<dc>\d{{1,3}}\b(?!d\d))?"
    rf"(?:{GAP}(?:basic\s)?(?P<after>{SAVE}))?(?:\scheck)?(?:\ssave)?\)?"
)
SAVING_THROW = re.compile(rf"\b(?:saving\s?throws?|save(?=:|\s(?:DC|{SAVE}))){GAP}{CHECK}", re.IGNORECASE)
BARE_CHECK = re.compile(rf"\b(?=DC{GAP}\d|{SAVE}(?:\ssave)?{GAP}DC){CHECK}", re.IGNORECASE)
# “Maximum Duration”, “Max. duration”, or “Max” before a number.
MAXIMUM = r"max[a-z.]{0,5}?(?:\s?duration\b|(?=:?\s\d))"
# A field of the head that people put after the stages.
LATE_FIELD = re.compile(
    rf"(?:^|[;,.\n])\s*+(?P<field>(?:onset(?:\stime)?|{MAXIMUM})[\s:-]{{1,3}}(?=\d|none|{DURATION})[^\n;]*"
    rf"|{WITH_VIRULENT}(?=[;.\n]|$))",
    re.IGNORECASE,
)


@dataclass
class Block:
    """Its parts and those of the other blocks are the whole of the text."""

    before: str  # what can't be this block's
    head: str
    labels: list[Label]
    bodies: list[str]  # the words of each stage
    late_fields: list[str]  # such as an onset after the stages
    end: int
    afterword: str = ""  # what follows the last block of a text


def find_blocks(text: str) -> Iterator[Block]:
    runs = find_runs(text)
    start = 0
    for index, labels in enumerate(runs):
        stages_start = labels[0].start
        head_start = max(start, stages_start - MAX_HEAD)
        head_start += _own_start(text[head_start:stages_start])

        is_last = index + 1 == len(runs)
        last_stage_start = labels[-1].end
        rest = text[last_stage_start : last_stage_start + 2 * MAX_HEAD]
        if not is_last:
            rest = rest[: runs[index + 1][0].start - last_stage_start]
            rest = rest[: _next_head(rest)]
        last_body, late_fields, length = _last_stage(rest)

        bodies = [text[label.end : following.start] for label, following in pairwise(labels)]
        bodies.append(last_body)
        end = last_stage_start + length
        block = Block(text[start:head_start], text[head_start:stages_start], labels, bodies, late_fields, end)
        if is_last:
            block.afterword = text[end:]
        yield block
        start = end


def checks_in(pattern: re.Pattern[str], head: str) -> list[re.Match[str]]:
    """The matches of SAVING_THROW or BARE_CHECK that name a DC or a save."""
    return [match for match in pattern.finditer(head) if match["dc"] or match["before"] or match["after"]]


def last_check(pattern: re.Pattern[str], head: str) -> re.Match[str] | None:
    """One under the label "Saving Throw" is preferred to the same words in a sentence."""
    checks = checks_in(pattern, head)
    for check in reversed(checks):
        if check[0].startswith(("Saving", "SAVING")):
            return check
    if checks:
        return checks[-1]
    return None


def _last_stage(text: str) -> tuple[str, list[str], int]:
    """Its words, the fields that follow it, and the length of both."""
    end = end_of_last_stage(text)
    late = LATE_FIELD.search(text, 1, end)
    if late:
        end = late.start()
    body = text[:end]
    fields = []
    for _ in range(MAX_LATE_FIELDS):
        late = LATE_FIELD.match(text[end:])
        if not late:
            break
        fields.append(late["field"])
        end += late.end()
    return body, fields, end


def _next_head(text: str) -> int:
    """The latest place at which the next block can begin, in the text between two blocks' stages."""
    check = last_check(SAVING_THROW, text)
    if check:
        text = text[: check.start()]
    title = marked_title(text)
    if title:
        return title.start
    return len(text)


def _own_start(head: str) -> int:
    """A save or an onset before the block's title is another's, and would pass for this one's."""
    title = marked_title(head)
    if not title or not title.name:
        return 0
    before = head[: title.start]
    follows_a_block = last_check(SAVING_THROW, before) and marked_title(before)
    if follows_a_block or last_check(SAVING_THROW, head[title.end :]):
        return title.start
    return 0
