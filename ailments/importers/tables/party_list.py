"""A party typed with no header: a name and Hit Points on each line, and perhaps labelled values after them."""

import re

from rules.rule_set import RuleSet

from ..reading import Reading
from ..text import one_line
from . import grid
from .headers import field_of
from .roster import read_roster

MOST_LINES = 1_000
MOST_VALUES = 20
# “- Sister Ilse: 20/24 hp, medicine +5”
LINE = re.compile(
    r"(?i)(?:[-*•] |\d\d?[.)] )?(?P<name>[^\W\d][^,;:\t]{0,79}?)(?P<gap> ?[,;:\t(] ?| [-–—] | )"
    r"(?P<before>(?:max )?(?:hp|health|hit points):? ?)?(?P<health>\d{1,6}(?: ?/ ?\d{1,6})?)"
    r"(?P<after> ?(?:hp|health|hit points))?\)?\.?(?: ?[,;\t] ?(?P<rest>.*))?"
)
# “medicine +5”, and “3 rations”.
LABEL_FIRST = re.compile(
    r"(?P<label>[^\W\d][^\d:+-]{0,40}?):? ?(?P<value>[+-]?\d{1,6}"
    r"|(?<= )(?:yes|no|(?:un)?trained|expert|master|legendary))"
)
VALUE_FIRST = re.compile(r"(?P<value>[+-]?\d{1,6}) (?P<label>\D{1,40})")


def read_party(text: str, rules: RuleSet) -> Reading | None:
    """None unless every line is a character. It is given a header, and read as a roster."""
    lines = _lines_of_a_party(text)
    if not lines:
        return None
    people = []
    headers: dict[str, None] = {}
    for line in lines:
        cells = {"Name": line["name"], "HP": line["health"]} | _labelled_values(line["rest"] or "")
        headers |= dict.fromkeys(cells)
        people.append(cells)
    rows = [list(headers)]
    for cells in people:
        rows.append([cells.get(header, "") for header in headers])
    reading = read_roster(grid.as_text(rows), rules)
    if reading:
        reading.notes.insert(0, "There is no header, so each line was read as a name and its maximum health.")
    return reading


def _lines_of_a_party(text: str) -> list[re.Match[str]]:
    lines: list[re.Match[str]] = []
    for written in text.split("\n"):
        if not written.strip():
            continue
        line = LINE.fullmatch(one_line(written.replace("\t", ", ")))
        if not line or len(lines) == MOST_LINES:
            return []
        lines.append(line)
    # "Chapter 3" alone is no party.
    if len(lines) == 1 and lines[0]["gap"] == " " and not (lines[0]["before"] or lines[0]["after"]):
        return []
    return lines


def _labelled_values(text: str) -> dict[str, str]:
    """By header. What has no known label goes under one that nothing reads, so that it is shown as left over."""
    cells = {}
    for written in re.split("[,;\t]", text)[:MOST_VALUES]:
        part = written.strip()
        labelled = LABEL_FIRST.fullmatch(part) or VALUE_FIRST.fullmatch(part)
        if labelled and field_of(labelled["label"]):
            cells[labelled["label"].strip().capitalize()] = labelled["value"]
        elif field_of(part) in ("tools", "npc"):
            cells[part.capitalize()] = "yes"
        elif part:
            cells[f"and {part[:60]}"] = "yes"
    return cells
