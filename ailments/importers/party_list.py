"""A party typed with no header: a name and Hit Points on each line, and perhaps labelled values after them."""

import csv
import io
import re

from .headers import field_of
from .text import one_line

MOST_LINES = 1_000
LINE = re.compile(
    r"(?i)(?:[-*•] |\d\d?[.)] )?(?P<name>[^\W\d][^,;:\t]{0,79}?)(?P<gap> ?[,;:\t(] ?| [-–—] | )"
    r"(?P<before>(?:max )?(?:hp|health|hit points):? ?)?(?P<health>\d{1,6}(?: ?/ ?\d{1,6})?)"
    r"(?P<after> ?(?:hp|health|hit points))?\)?\.?(?: ?[,;\t] ?(?P<rest>.*))?"
)
LABELLED = re.compile(
    r"(?P<label>[^\W\d][^\d:+-]{0,40}?):? ?(?P<value>[+-]?\d{1,6}"
    r"|(?<= )(?:yes|no|(?:un)?trained|expert|master|legendary))"
)
VALUE_FIRST = re.compile(r"(?P<value>[+-]?\d{1,6}) (?P<label>\D{1,40})")


def as_roster(text: str) -> str | None:
    """The same as CSV with a header, if every line is a character."""
    lines = [one_line(line.replace("\t", ", ")) for line in text.split("\n") if line.strip()]
    found = [match for line in lines[:MOST_LINES] if (match := LINE.fullmatch(line))]
    # "Chapter 3" alone is no party.
    is_marked = any(match["gap"] != " " or match["before"] or match["after"] for match in found)
    if not found or len(found) < len(lines) or not (is_marked or len(found) > 1):
        return None
    rows = [{"Name": match["name"], "HP": match["health"]} | _rest(match["rest"] or "") for match in found]
    written = io.StringIO()
    writer = csv.DictWriter(written, list({header: None for row in rows for header in row}), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return written.getvalue()


def _rest(text: str) -> dict[str, str]:
    """By header. What has no known label goes under one that nothing reads, so that it is shown as left over."""
    cells = {}
    for part in filter(None, map(str.strip, re.split("[,;\t]", text)[:20])):
        match = LABELLED.fullmatch(part) or VALUE_FIRST.fullmatch(part)
        label, value = (match["label"], match["value"]) if match else (part, "yes")
        is_read = field_of(label) if match else field_of(label) in ("tools", "npc")
        cells[label.strip().capitalize() if is_read else f"and {part[:60]}"] = value
    return cells
