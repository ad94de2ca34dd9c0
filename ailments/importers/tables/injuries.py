"""A GM's table of injuries, pasted or from a Foundry RollTable. Each result becomes a grave injury."""

import csv
import re
from dataclasses import dataclass, field

from .. import vocabulary
from ..containers import markdown
from ..dnd5e.course import calls_for_a_save
from ..leftovers import some_of
from ..markup import plain
from ..nodes import Node
from ..reading import MAX_AILMENTS, MAX_NAME, MAX_PROSE, Entry, Reading, check_count
from ..text import one_line, quoted, shorten, squashed

MOST_LINES_ABOVE = 6
# “1-2 Lose an eye”, “| 03–05 | …”, “7. …”, “19+ …”. On a d100, 00 is 100.
ROW = re.compile(
    r"[|\"*\s]*(?P<low>\d{1,4})(?: ?(?:[-–—−]|to) ?(?P<high>\d{1,3})|\+| or (?:less|more|lower|higher))?\"?\**"
    r"(?: *(?P<separator>[\t,;|])|[.:)]? +[-–—]? *|[.:)])(?P<text>.*[^\W\d].*)"
)
DIE = re.compile(r"(?i)\b\d?d(?:\d{1,3}|%)\b|\b(?:injur(?:y|ies)|wounds?|roll)\b")
INJURY_HEADER = re.compile(r"(?i)\"?injur(?:y|ies)\"? *(?P<separator>[\t,;])")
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
# The columns that a header may name, beside the roll and the name.
COLUMNS = {
    "part": ("part", "bodypart", "location"),
    "mends_in": ("mendsin", "healsin", "recovery", "recoverytime", "healingtime", "duration"),
    "scar": ("scar",),
}
ABOUT_THEM = (
    "Each result was read as a grave injury, and any of them is as likely to be drawn as another. "
    "A rule in a description is yours to apply. One with no time to mend never mends by itself."
)


@dataclass
class Result:
    cells: list[str]  # the first has its name
    low: int = 0
    high: int = 0
    columns: dict[str, str] = field(default_factory=dict)  # cells that a header explains


def is_roll_table(document: Node) -> bool:
    return isinstance(document["results"].value, list) and bool(document["results"].at(0)["range"])


def read_roll_table(document: Node) -> Reading:
    """Since version 13 a result has a name and a description. Before that it had one text."""
    results = []
    for result in document["results"]:
        texts = [plain(result[key].text) for key in ("name", "text", "description")]
        results.append(Result(list(dict.fromkeys(filter(None, texts)))))
    return _as_injuries([result for result in results if result.cells])


def read_table(text: str) -> Reading | None:
    """None unless its lines are numbered as the faces of a die, and it is seen to be of injuries."""
    above: list[str] = []
    results: list[Result] = []
    for line in _numbered(text):
        row = ROW.fullmatch(line)
        if row and _comes_next(row, results):
            results.append(_result(row, above))
            check_count(len(results), MAX_AILMENTS, "injuries")
        elif results:
            cells = results[-1].cells
            cells[-1] = f"{cells[-1]} {line.strip()}"[: 2 * MAX_PROSE]  # a line that the page's width broke
        elif len(above) < MOST_LINES_ABOVE and not calls_for_a_save(line):
            above.append(line)
        else:
            return None
    if not results or not _are_injuries(results, above):
        return None
    return _as_injuries(results)


def _numbered(text: str) -> list[str]:
    """Its lines. A table with no column for the die, whose first is headed "Injury", is given one."""
    lines = list(filter(str.strip, text.split("\n")))
    header = lines and INJURY_HEADER.match(lines[0])
    if not header:
        return lines
    separator = header["separator"]
    rows = [f"{number}{separator}{line}" for number, line in enumerate(lines[1:], 1)]
    return [f"Roll{separator}{lines[0]}", *rows]


def _comes_next(row: re.Match[str], results: list[Result]) -> bool:
    """A wrapped line may begin with a number too, but not with a capital after it."""
    low = int(row["low"]) or 100
    if results and low == results[-1].high + 1 and not results[-1].cells[0][:1].isupper():
        return True
    is_higher = not results or low > results[-1].high
    return is_higher and bool(row["separator"] or row["high"] or not results or not row["text"][0].islower())


def _result(row: re.Match[str], above: list[str]) -> Result:
    low = int(row["low"]) or 100
    result = Result([], low, int(row["high"] or low) or 100)
    separator = row["separator"]
    if not separator:
        result.cells = [row["text"]]
        return result
    titles = _split(above[-1].strip("| "), separator)[1:] if above else []
    for place, cell in enumerate(_split(row["text"], separator)):
        title = squashed(titles[place]) if place < len(titles) else ""
        explained = [name for name, spellings in COLUMNS.items() if title in spellings]
        if explained and cell:
            result.columns[explained[0]] = cell
        elif cell:
            result.cells.append(cell)
    result.cells = result.cells or [row["text"]]
    return result


def _split(line: str, separator: str) -> list[str]:
    (cells,) = csv.reader([line[: 5 * MAX_PROSE]], delimiter=separator, skipinitialspace=True)
    return [cell.strip() for cell in cells]


def _are_injuries(results: list[Result], above: list[str]) -> bool:
    """A numbered list of poisons, of stages or of heroes is something else."""
    texts = [" ".join(result.cells) for result in results]
    says_so = any(re.search(r"(?i)injur(?:y|ies)\b", line) for line in above)
    names_parts = sum(bool(PART.search(text)) for text in texts) * 2 >= len(texts)
    if all(map(calls_for_a_save, texts)) or any("stage 1" in text.lower() for text in texts):
        return says_so and names_parts
    is_rolled = any(result.high > result.low for result in results) or any(map(DIE.search, above))
    if len(results) == 1:
        return is_rolled and (says_so or names_parts or not above)
    return is_rolled or names_parts


def _as_injuries(results: list[Result]) -> Reading:
    reading = Reading(notes=[ABOUT_THEM])
    others = []
    for result in results:
        name, description = _name_and_description(result.cells)
        if not name or NO_INJURY.match(name):
            others.append(quoted(name or description))
        else:
            reading.extend(Reading(injuries=[_injury(name, description, result.columns)]))
    if others:
        reading.notes.append(f"Left over, as results that are no injury: {some_of(others)}.")
    return reading


def _name_and_description(cells: list[str]) -> tuple[str, str]:
    # What is in bold at the start is the name, whatever follows it.
    first = re.sub(r"^\*\*([^*]{1,80}?)[.:]?\*\*[.:]?", r"\1.", cells[0])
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
