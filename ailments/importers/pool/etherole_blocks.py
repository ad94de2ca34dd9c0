"""Parting text into Etherole's blocks, each a name, labelled values and whatever else it says."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from ..reading import MAX_AILMENTS, check_count
from ..titles import as_name, is_title
from ..vocabulary import DURATION

# Each field, and the labels that people give it. A common word counts only before a colon.
LABELS = {
    "mortality": r"mortality(?: rating)?",
    "transmission": r"transmission(?: rating)?",
    "difficulty": r"(?:diagnos(?:tic|is)\s)?difficulty",
    "max_intervals": r"max(?:imum|\.)?(?: number of)? intervals|max(?:imum)?(?=:)",
    "interval": r"intervals?",
    "symptoms": r"(?:signs (?:and|&) )?symptoms?|signs(?=:)",
    "vectors": r"vectors?|(?:spread|transmitted) by(?=:)",
    "onset": r"(?:onset|incubation)(?: period| time)?",
    "curable": r"curable",
    "kind": r"(?:kind|type)(?=:)",
    "name": r"name(?=:)|^(?:ailment|disease)(?=:)",
}
ANY_LABEL = "|".join(f"(?P<{name}>{label})" for name, label in LABELS.items())
# A label has a colon after it. At the start of a line it may have a dash, stand alone, or go straight on to its number.
LABEL = re.compile(
    rf"(?P<line>^|(?<=[;|] ))?\b(?:{ANY_LABEL})"
    rf"(?: ?[:=]\s{{0,2}}|(?(line)(?: ?— ?| -\s|-\s|\n"
    rf"|[ -](?=\d|{DURATION}|(?:hour|dai|week|month|year)ly\b|every\b))|(?!)))",
    re.I | re.M,
)
UNKNOWN_LABEL = re.compile(r"[^\W\d][\w' ]{1,30}?(?::| - | ?—)")
# Where a value stops within its line: before a label that we don't know, or another sentence.
VALUE_END = re.compile(r"[;|,.] (?=[^\W\d][\w' ]{1,30}:)|(?<=[a-z)]{3})\. (?=[A-Z]\w* \w+ \w)")
A_RATING = re.compile(r"(?im)\bmortality(?: rating)? ?[:=]|^mortality(?: ?[-—] ?| )\d|\bdiagnostic difficulty ?:")
RATINGS = {"mortality": "Mortality", "transmission": "Transmission", "difficulty": "Diagnostic Difficulty"}


@dataclass
class Block:
    intro: str
    name: str = ""
    values: dict[str, str] = field(default_factory=dict)
    rest: list[str] = field(default_factory=list)  # whatever is neither its name nor a value that was read

    def leave(self, label: str) -> None:
        """For a value of which some or all was not used."""
        self.rest.append(f"{RATINGS.get(label) or label.replace('_', ' ').capitalize()}: {self.values[label]}")


def has_blocks(text: str) -> bool:
    return bool(A_RATING.search(text))


def end_of_blocks(text: str) -> int:
    """Where the last block stops, in text that goes on with something else."""
    ratings = [match for match in LABEL.finditer(text) if match.lastgroup in RATINGS]
    if not ratings:
        return 0
    end = ratings[-1].end()
    for count, line in enumerate(text[end:].splitlines(keepends=True)):
        if count and line[0].isupper() and not (LABEL.match(line) or re.match(r"\w+: (?!DC)", line)):
            break
        end += len(line)
    return end


def find_blocks(text: str) -> tuple[list[Block], list[str]]:
    """The blocks that have a rating, and the words above the first."""
    blocks: list[Block] = []
    above: list[str] = []  # such as a page's heading
    for block in _blocks(text):
        if block.values.keys() & RATINGS.keys():
            blocks.append(block)
            continue
        # Labels with no rating among them are only more words about the block before.
        for label in block.values:
            block.leave(label)
        if blocks:
            blocks[-1].rest += [block.intro, *block.rest]
        else:
            above += [block.intro, *block.rest]

    words_of_the_last = above
    for block in blocks:
        before, block.name, after = _around_the_name(block)
        words_of_the_last.append(before)
        block.rest.insert(0, after)
        words_of_the_last = block.rest
    return blocks, above


def _blocks(text: str) -> list[Block]:
    """The text before each label holds the last label's value, and perhaps the name of a new block."""
    labelled = list(_labelled(text))
    last_label, opening = labelled[0]
    blocks = [Block(opening)]
    for index, (label, before) in enumerate(labelled[1:], 1):
        block = blocks[-1]
        value, intro = _cut(before, last_label, more_follows=True)
        seen = {*block.values, last_label}
        is_complete = seen >= {*RATINGS, "interval"}
        to_come = labelled[index : index + len(LABELS)]
        if label and (label in seen or (is_complete and _is_named(label, intro) and _leads_to_a_rating(to_come))):
            block.values[last_label] = value
            blocks.append(Block(intro))
            check_count(len(blocks), MAX_AILMENTS, "ailments")
        else:
            block.values[last_label], rest = _cut(before, last_label, more_follows=False)
            block.rest += rest.split("\n\n")
        last_label = label
    return blocks


def _is_named(label: str, intro: str) -> bool:
    return label == "name" or _is_a_name(intro.rpartition("\n")[2])


def _leads_to_a_rating(labelled: list[tuple[str, str]]) -> bool:
    """With no other name before it. The last symptom of a list looks like a name too."""
    for (label, _), (following, text) in pairwise(labelled):
        if label in RATINGS:
            return True
        if _is_named(following, _cut(text, label, more_follows=True)[1]):
            return False
    return False


def _labelled(text: str) -> Iterator[tuple[str, str]]:
    """Each label with the text before it, and then no label with the text that is left."""
    start = 0
    for match in LABEL.finditer(text):
        yield match.lastgroup or "", text[start : match.start()]
        start = match.end()
    yield "", text[start:]


def _cut(text: str, label: str, more_follows: bool) -> tuple[str, str]:
    """A field's value, which may be wrapped, and the text after it."""
    paragraph, _, rest = text.strip().partition("\n\n")
    lines = paragraph.split("\n")
    has_a_line_each = label == "symptoms" and "," not in lines[0].rstrip(",")
    is_a_list_to_the_end = has_a_line_each and (bool(rest) or not more_follows)
    count = 1
    while count < len(lines) and _goes_on(lines[count - 1], lines[count], is_a_list_to_the_end):
        count += 1
    # In text with no capitals, nothing marks the next block's name but that it is the last line.
    if more_follows and not rest and count == len(lines) > 1 and text.islower() and not lines[-2].endswith(","):
        count -= 1

    own = lines[:count]
    is_wrapped = any("," in line for line in own) and not all(line[:1].isupper() for line in own)
    joiner = ", " if has_a_line_each and not is_wrapped else " "
    value, *more = VALUE_END.split(joiner.join(own), maxsplit=1)
    return value.strip(" ;|"), "\n".join([*more, *lines[count:], "", rest]).strip()


def _goes_on(last: str, line: str, is_a_list: bool) -> bool:
    if last.endswith((",", " and")):
        return True
    is_a_sentence = line.endswith(".") and len(line.split()) > 3
    return not UNKNOWN_LABEL.match(line) and (not line[0].isupper() or (is_a_list and not is_a_sentence))


def _is_a_name(line: str) -> bool:
    return is_title(line) and not UNKNOWN_LABEL.match(line.rstrip(":"))


def _around_the_name(block: Block) -> tuple[str, str, str]:
    lines = [line for line in block.intro.split("\n") if line]
    if "name" in block.values:
        return " ".join(lines), block.values["name"], ""
    titles = [index for index, line in enumerate(lines) if is_title(line) and _may_be_a_name(lines, index)]
    if not titles:
        return "", "", " ".join(lines)
    place = max(titles, key=lambda index: (_is_a_name(lines[index]), index))
    return " ".join(lines[:place]), as_name(lines[place]), " ".join(lines[place + 1 :])


def _may_be_a_name(lines: list[str], index: int) -> bool:
    """Not the short last line of a wrapped paragraph."""
    return not (index and lines[index][0].islower() and not lines[index - 1].islower())
