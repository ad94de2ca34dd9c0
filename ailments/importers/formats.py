"""Telling a format from its content."""

import re

from rules.refusal import Refusal, invalid
from rules.rule_set import RuleSet
from rules.rule_sets import RULE_SETS

from . import editions, foundry, grid, party_list, pasted, pathbuilder, roster
from .dnd5e import beyond, poisons
from .dnd5e import foundry as foundry_dnd5e
from .markup import plain
from .nodes import documents
from .reading import MAX_BYTES, Reading, label
from .text import decode, one_line, quoted, shorten, visible

JSON = re.compile(r'\s*+(?:\{|\[\s*+(?:[\[\]{"\d]|$))')
JSON_UNDER_A_TITLE = re.compile(r'^ *+(?:\[\s*+)?\{\s*+"', re.MULTILINE)
CODE_FENCE = re.compile(r"^```\w*+ *+$", re.MULTILINE)
NOT_TEXT = {
    (
        b"PK\x03\x04",
        b"\xd0\xcf\x11\xe0",
    ): "This is a workbook, a document or an archive. Copy its cells or text and paste them, or save it as CSV.",
    (b"%PDF",): "This is a PDF. Copy the stat blocks out of it and paste them.",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"): "This is a picture. Paste the text itself.",
}
RUNS_ON = {"staged": "stages", "pool": "Mortality dice", "simple": "a saving throw"}
UNKNOWN_TEXT = (
    "Nothing here can be imported. A stat block needs “Stage 1”, “Mortality:” or a save such as “DC 12 Constitution”, "
    "and a roster needs a header with a Name column and another such as Max HP."
)


def read(data: bytes, filename: str, rules: str) -> Reading:
    """What a file holds, for a campaign of this rule set. The file's name serves only to say which one is at fault."""
    name = shorten(one_line(visible(filename)), 80)
    where = "" if name in ("", "paste.txt") else f"{name}: "
    try:
        return _fit(_read(_text(data), rules), RULE_SETS[rules])
    except Refusal as refusal:
        if not where:
            raise
        raise Refusal(refusal.code, where + refusal.message) from refusal


def _text(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise Refusal("too_large", "An import can be 5 MB at most.")
    for signatures, advice in NOT_TEXT.items():
        if data.startswith(signatures):
            raise invalid(advice)
    return decode(data)


def _read(text: str, rules: str) -> Reading:
    text = CODE_FENCE.sub("", text)
    if not text.strip():
        raise invalid("There is nothing in it.")
    if JSON.match(text):
        return _read_json(text, rules)
    if start := JSON_UNDER_A_TITLE.search(text, 0, 1_000):
        title, rest = text[: start.start()], text[start.start() :]
        reading = _read_json("\n" * title.count("\n") + rest, rules)
        reading.notes.append(f"Left over, above the JSON: {quoted(title)}.")
        return reading
    if header := grid.find_header(text):
        return roster.read_roster(text, header, rules)
    tidied = plain(text)
    if ailments := pasted.read_blocks(tidied) or poisons.read_poisons(tidied):
        return Reading(ailments=ailments)
    if (table := party_list.as_roster(text)) and (header := grid.find_header(table)):
        reading = roster.read_roster(table, header, rules)
        reading.notes.insert(0, "There is no header, so each line was read as a name and its maximum health.")
        return reading
    raise invalid(UNKNOWN_TEXT)


def _read_json(text: str, rules: str) -> Reading:
    reading, names, rule_set = Reading(), [], RULE_SETS[rules]
    for document in documents(text):
        if pathbuilder.is_export(document):
            reading.extend(editions.pathfinder(Reading([pathbuilder.read_character(document)]), rule_set))
        elif beyond.is_export(document):
            reading.extend(editions.fifth(Reading([beyond.read_character(document)]), rule_set))
        elif foundry_dnd5e.is_document(document):
            reading.extend(editions.fifth(foundry_dnd5e.read_document(document), rule_set))
            names.append(document["name"].name or "This")
        elif foundry.is_document(document):
            reading.extend(editions.pathfinder(foundry.read_document(document), rule_set))
            names.append(document["name"].name or "This")
        else:
            raise invalid("This JSON is neither a Pathbuilder export nor a Foundry actor or item, nor from D&D Beyond.")
    if not reading.characters and not reading.ailments:
        what = f"{names[0]} holds" if len(names) == 1 else "This JSON holds"
        raise invalid(f"{what} no character, and no ailment with a “Stage 1” or a saving throw in English.")
    if reading.characters and rules != "pf2e" and not editions.is_fifth(rule_set):
        reading.notes.append("This is not a Pathfinder campaign, so Medicine proficiency was read as Ranks.")
    return reading


def _fit(reading: Reading, rules: RuleSet) -> Reading:
    """Only what this rule set has. An ailment that it can't run is refused, unless it came along with a character."""
    for entry in reading.ailments:
        if entry.form not in rules.ailment_forms and not entry.extra:
            raise invalid(f"{entry.name} runs on {RUNS_ON[entry.form]}, which the {rules.label} rules don't have.")
    reading.ailments = [entry for entry in reading.ailments if entry.form in rules.ailment_forms]
    editions.remark_on_ailments(reading, rules)
    usable = {*rules.sheet, *rules.sheet.tracked, "health", "remedies", "stocks", "wards"}
    unused = sorted({name for entry in reading.characters for name in entry.fields} - usable)
    for entry in reading.characters:
        entry.fields = {name: value for name, value in entry.fields.items() if name in usable}
        entry.asks = {name: why for name, why in entry.asks.items() if name in usable}
    if unused:
        reading.notes.append(f"Not in the {rules.label} rules, and left out: {', '.join(map(label, unused))}.")
    return reading
