"""A GM's table of injuries, pasted or from a Foundry RollTable. Each result becomes a grave injury."""

import re

from .. import vocabulary
from ..containers import markdown
from ..dnd5e.course import calls_for_a_save
from ..leftovers import some_of
from ..markup import plain
from ..nodes import Node
from ..reading import MAX_NAME, MAX_PROSE, Entry, Reading
from ..text import one_line, quoted, shorten, squashed
from . import grid
from .numbered_lines import RolledTable, find_table

SAYS_INJURIES = re.compile(r"(?i)injur(?:y|ies)\b")
# Where a result's name stops and its description starts.
END_OF_NAME = re.compile(r"[.:!](?: |$)| [-–—] | ?— ?|\n")
NO_INJURY = re.compile(
    r"(?i)(?:no (?:\w+ )?(?:injury|effect)|nothing(?: happens)?|none|re-?roll|roll (?:again|twice))\b"
)
# The words that give away each part of the body. The first such word in a name decides.
PARTS = {
    "head": r"head|skull|eyes?|blind\w*|ears?|deaf\w*|nose|jaw|teeth|tooth|tongue|face|facial|scalp|brain|concuss\w*"
    r"|neck|throat|lips?|cheeks?",
    "arm": r"arms?|hands?|fingers?|thumbs?|wrists?|elbows?|shoulders?|forearms?|collarbone",
    "leg": r"legs?|foot|feet|toes?|knees?|kneecap|ankles?|limp\w*|hips?|thighs?|shins?|hamstr\w+|lame\w*|heels?",
    "torso": r"torso|ribs?|chest|lungs?|gut|belly|stomach|internal|spine|back|heart|organs?|abdomen|kidneys?|liver",
}
PART = re.compile(r"(?i)\b(?:" + "|".join(f"(?P<{part}>{words})" for part, words in PARTS.items()) + r")\b")
# A sentence that only says how long it takes: “It heals in 2 weeks.”
MENDS = re.compile(
    rf"(?i)(?:^|[.;] )(?:(?:it|this|the (?:injury|wound)) )?(?:heals|mends)(?: on its own| naturally| by itself)? "
    rf"(?:in|after) (?P<length>{vocabulary.DURATION})(?:\.|$)"
)
# What is in bold at the start is the name, whatever follows it.
BOLD_START = re.compile(r"^\*\*([^*]{1,80}?)[.:]?\*\*[.:]?")
BOLD_TAG_AT_START = re.compile(r"^(?:<p>)?<(strong|b)>[^<]{1,80}</\1>(?= ?[A-Z])")
# By field, the headers of a table's columns.
HEADERS = {
    "name": ("injury", "injuries", "lingeringinjury", "injuryname", "wound"),
    "description": ("effect", "effects", "description", "details", "notes", "text"),
    "part": ("part", "bodypart", "location"),
    "mends_in": ("mendsin", "healsin", "recovery", "recoverytime", "healingtime", "duration"),
    "scar": ("scar",),
    "roll": ("roll", "range", "d4", "d6", "d8", "d10", "d12", "d20", "d100", "1d20", "2d6"),
}
ABOUT_THEM = (
    "Each result was read as a grave injury. None names a type of damage, so they are drawn, each as often as the "
    "next, for a blow that no other injury fits. A rule in a description is yours to apply."
)

Row = tuple[list[str], dict[str, str]]  # the cells with its name and its description, and the others by field


def is_roll_table(document: Node) -> bool:
    return isinstance(document["results"].value, list) and bool(document["results"].at(0)["range"])


def read_roll_table(document: Node) -> Reading:
    return _as_injuries([(cells, {}) for cells in results_of(document)])


def results_of(document: Node) -> list[list[str]]:
    """Since version 13 a result has a name and a description. Before that it had one text."""
    results = []
    for result in document["results"]:
        texts = [
            plain(BOLD_TAG_AT_START.sub(r"\g<0><br>", result[key].text)) for key in ("name", "text", "description")
        ]
        if any(texts):
            results.append(list(dict.fromkeys(filter(None, texts))))
    return results


def read_table(text: str) -> Reading | None:
    """None unless it has a column headed "Injury", or numbered lines that are seen to be injuries."""
    header = grid.find_header(text, _field_of)
    if header:
        return _read_columns(text, header)
    table = find_table(text)
    if not table or not _are_injuries(table):
        return None
    return _as_injuries([(result.cells, {}) for result in table.results])


def _field_of(header: str) -> str | None:
    written = squashed(header[:80].partition("(")[0])
    for field, spellings in HEADERS.items():
        if written in spellings:
            return field
    return None


def _read_columns(text: str, header: grid.Header) -> Reading:
    rows: list[Row] = []
    for number, cells in grid.rows(text, header, is_a_row=lambda parts: False):
        if number <= header.row or cells == header.cells:
            continue
        by_field = {field: grid.cell_at(cells, place) for place, field in header.fields.items()}
        # Commas in a description that has no quotation marks round it make more cells than the header has.
        description = ", ".join(filter(None, [by_field.get("description"), *cells[len(header.cells) :]]))
        rows.append(
            ([one_line(by_field["name"]), description], {name: cell for name, cell in by_field.items() if cell})
        )
    reading = _as_injuries(rows)
    reading.notes += grid.unread_columns(header)
    return reading


def _are_injuries(table: RolledTable) -> bool:
    """A numbered list of poisons, of stages or of heroes is something else."""
    texts = [" ".join(result.cells) for result in table.results]
    says_so = any(map(SAYS_INJURIES.search, table.above))
    most_name_a_part = 2 * sum(bool(PART.search(text)) for text in texts) >= len(texts)
    if all(map(calls_for_a_save, texts)) or any("stage 1" in text.lower() for text in texts):
        return says_so and most_name_a_part
    has_ranges = any(result.high > result.low for result in table.results)
    if len(texts) == 1:
        return has_ranges and (says_so or most_name_a_part or not table.above)
    return has_ranges or says_so or most_name_a_part


def _as_injuries(rows: list[Row]) -> Reading:
    reading = Reading(notes=[ABOUT_THEM])
    others = []
    for cells, columns in rows:
        name, description = name_and_description(cells)
        if not name or NO_INJURY.match(name):
            others.append(quoted(name or description))
        else:
            reading.extend(Reading(injuries=[_injury(name, description, columns)]))
    if others:
        reading.notes.append(f"Left over, as results that are no injury: {some_of(others)}.")
    return reading


def name_and_description(cells: list[str]) -> tuple[str, str]:
    first = BOLD_START.sub(r"\1.", cells[0])
    first, *others = [plain(markdown.as_text(cell)) for cell in (first, *cells[1:])]
    name, *rest = END_OF_NAME.split(first, maxsplit=1)
    if len(name) > MAX_NAME:
        rest = [first]
    description = one_line(" ".join([*rest, *others])).lstrip("-–—: ")
    name = shorten(one_line(name).strip(" .…"), MAX_NAME)
    return name[:1].upper() + name[1:], shorten(description, MAX_PROSE)


def _injury(name: str, description: str, columns: dict[str, str]) -> Entry:
    entry = Entry({"name": name, "grave": True, "part": "torso", "description": description})
    part = PART.search(f"{columns.get('part', '')} {name}") or PART.search(description)
    if part:
        entry.fields["part"] = part.lastgroup
    else:
        entry.assumed.append("part")
        entry.notes.append("It names no part of the body, so it is filed under the torso.")
    if "scar" in columns:
        entry.fields["scar"] = shorten(columns["scar"], 300)

    written = columns.get("mends_in", "")
    said = MENDS.search(description)
    if re.fullmatch(vocabulary.DURATION, written, re.IGNORECASE):
        entry.fields["mends_in"] = vocabulary.duration(written)
    elif written:
        entry.fields["description"] = f"{description} Recovery: {written:.200}".strip()
    elif said:
        entry.fields["mends_in"] = vocabulary.duration(said["length"])
    return entry
