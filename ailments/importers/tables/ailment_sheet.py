"""A table with an ailment in each row. A row is written out as the text of its form, and read as that."""

import re
from contextlib import suppress
from functools import cache

from rules.refusal import Refusal, invalid

from .. import leftovers, vocabulary
from ..dnd5e import phrases
from ..dnd5e.course import calls_for_a_save
from ..dnd5e.labelled import AROUND_A_SAVE, damage_in_words
from ..dnd5e.passages import Passage
from ..dnd5e.poisons import read_passage
from ..markup import plain
from ..pf2e import statblocks
from ..pool import etherole
from ..reading import MAX_AILMENTS, MAX_NAME, Entry, Reading, check_count
from ..text import one_line, quoted, shorten, squashed
from . import columns, grid
from .headers import HEALTH_FIELDS
from .headers import field_of as roster_field_of

HEADERS = {
    "name": "name, poison, disease, ailment, affliction, venom, toxin, illness, curse, hazard, item, poison name, "
    "disease name",
    "kind": "kind, type, category, traits, delivery",
    "dc": "dc, save dc, difficulty class",
    "save": "save, saving throw, ability, save type",
    "effect": "effect, effects, on a failure, on failure, failure, on fail, fail, failed save, rules, stages",
    "success": "success, on a success, on success, on save",
    "damage": "damage, dmg",
    "conditions": "condition, conditions",
    "duration": "duration, lasts, maximum duration, max duration",
    "onset": "onset, incubation",
    "description": "description, text, notes, details",
    "symptoms": "symptoms, signs",
    "mortality": "mortality",
    "transmission": "transmission",
    "difficulty": "diagnostic difficulty, difficulty, diagnosis",
    "interval": "interval",
    "max_intervals": "max intervals, maximum intervals, maximum, max, intervals",
    "vectors": "vector, vectors, spread by",
    "curable": "curable",
    "cure": "cure, treatment, recovery",
}
SHEET_MARKS = {"dc", "save", "effect", "description", "stage 1"}  # with no health beside them, these are no roster's
STAGE_HEADER = re.compile(r"stage(\d\d?)")
PATHFINDER_SAVE = re.compile(r"(?i)\b(?:fort(?:itude)?|ref(?:lex)?|will)\b")
NUMBER_AND_NAME = re.compile(r"\s*([^\W\d]*)\s*(\d{1,3})\s*([^\W\d]*)\s*")
POOL_LABELS = (
    "kind", "mortality", "transmission", "difficulty", "interval", "max_intervals", "onset", "vectors", "curable",
    "symptoms",
)  # fmt: skip

Cells = dict[str, str]  # a row, by field. A reader pops what it uses, and the rest is left over.


def read_sheet(text: str) -> Reading | None:
    """None if the text has no such header, or no row under it is an ailment."""
    header = grid.find_header(text, _field_of)
    if not header or not _is_of_ailments(header):
        return None
    reading = Reading()
    unused = []
    for number, cells in grid.rows(text, header, is_a_row=lambda parts: False):
        if number <= header.row or cells == header.cells or grid.is_a_summary(cells, header):
            continue
        if any(cells[len(header.cells) :]):
            raise invalid(f"Row {number} has more cells than the header. Put quotation marks round a cell with commas.")
        try:
            entry = _read_row(_by_field(header, cells))
        except Refusal as refusal:
            raise invalid(f"Row {number}: {refusal.message}") from refusal
        if entry:
            entry.source = f"Row {number}"
            reading.ailments.append(entry)
            check_count(len(reading.ailments), MAX_AILMENTS, "ailments")
        else:
            unused.append(f"row {number} {quoted(', '.join(filter(None, cells)))}")
    if reading.is_empty:
        return None
    if unused:
        reading.notes.append(f"Left over, as rows with no save, stages or Mortality: {leftovers.some_of(unused)}.")
    reading.notes += grid.unread_columns(header)
    return reading


def _field_of(header: str) -> str | None:
    key = squashed(header[:80].partition("(")[0])
    stage = STAGE_HEADER.fullmatch(key)
    if stage:
        return f"stage {int(stage[1])}"
    return _fields_by_header().get(key)


@cache
def _fields_by_header() -> dict[str, str]:
    fields: dict[str, str] = {}
    for field, spellings in HEADERS.items():
        fields |= dict.fromkeys(map(squashed, spellings.split(", ")), field)
    return fields


def _is_of_ailments(header: grid.Header) -> bool:
    fields = set(header.fields.values())
    if "mortality" in fields:
        return True
    if HEALTH_FIELDS.intersection(map(roster_field_of, header.cells)):
        return False
    return bool(fields & SHEET_MARKS)


def _by_field(header: grid.Header, cells: list[str]) -> Cells:
    """The heading of a name's column, such as "Poison", also says what kind of ailments these are."""
    row: Cells = {}
    for place, field in header.fields.items():
        cell = one_line(plain(grid.cell_at(cells, place)))
        if cell.lower() in grid.BLANK:
            continue
        if field == "name" and "name" not in row:
            row["heading"] = vocabulary.kind_named_in(header.cells[place]) or ""
        if field in row:
            cell = f"{row[field]}; {cell}"
        row[field] = cell
    return row


def _read_row(row: Cells) -> Entry | None:
    name = shorten(row.pop("name", ""), MAX_NAME)
    row["kind"] = row.get("kind", "")
    kind_of_all = row.pop("heading", "")
    if not name:
        return None
    if "mortality" in row:
        entries = _read_pool(name, row, kind_of_all)
    elif "stage 1" in row or "stage 1" in f"{row.get('effect')} {row.get('description')}".lower():
        entries = _read_staged(name, row, kind_of_all)
    else:
        entries = _read_simple(name, row, kind_of_all)
    if not entries:
        return None
    entry = entries[0]
    if "symptoms" in row:
        entry.fields["symptoms"] = [symptom.strip() for symptom in re.split("[,;]", row.pop("symptoms").strip(",;. "))]
    leftovers.set_aside(entry, [f"{field}: {cell}" for field, cell in row.items() if cell])
    return entry


def _read_pool(name: str, row: Cells, kind_of_all: str) -> list[Entry]:
    row["kind"] = row["kind"] or kind_of_all
    lines = [f"Name: {name}"]
    for field in POOL_LABELS:
        cell = row.pop(field, "")
        if cell:
            lines.append(f"{field.replace('_', ' ').capitalize()}: {cell}")
    return etherole.read_blocks("\n".join([*lines, "", row.pop("description", ""), row.pop("effect", "")]))


def _save_in_words(row: Cells) -> str:
    """“DC 12 Con”, from one column or two, and with the number or the name first."""
    dc = row.pop("dc", "")
    with suppress(ValueError):  # a spreadsheet may write it as "12.0"
        dc = str(columns.number(dc.rstrip(".")))
    written = AROUND_A_SAVE.sub(" ", f"{dc} {row.pop('save', '')}")
    plain_dc = NUMBER_AND_NAME.fullmatch(written)
    if plain_dc:
        return one_line(f"DC {plain_dc[2]} {plain_dc[1]} {plain_dc[3]}")
    return one_line(written)


def _read_staged(name: str, row: Cells, kind_of_all: str) -> list[Entry]:
    traits = re.findall(r"\w+", f"{row.pop('kind')} {kind_of_all}".lower())
    description = row.pop("description", "")
    save = _save_in_words(row)
    parts = []
    if save:
        parts.append(f"Saving Throw {save}")
    for field, label in (("onset", "Onset"), ("duration", "Maximum Duration")):
        if field in row:
            parts.append(f"{label} {row.pop(field)}")
    for field in list(row):
        if field.startswith("stage "):
            parts.append(f"{field.capitalize()} {row.pop(field)}")
    parts.append(row.pop("effect", ""))
    text = f"{description}\n\n{'; '.join(filter(None, parts))}"
    return statblocks.read_blocks(text, statblocks.Known(name, traits))


def _read_simple(name: str, row: Cells, kind_of_all: str) -> list[Entry]:
    description = row.pop("description", "")
    effect = row.pop("effect", "")
    save = _save_in_words(row)
    paragraphs = [description]
    if "onset" in row:
        paragraphs.append(f"Onset: {row.pop('onset')}.")
    if save and not calls_for_a_save(f"{description} {effect}"):
        # That reader knows a save only by an ability. A Fortitude, Reflex or Will is put back below.
        paragraphs.append(f"{PATHFINDER_SAVE.sub('Constitution', save)} saving throw.")
    elif save:
        row["save"] = save
    failure = " and ".join(filter(None, [damage_in_words(row.pop("damage", "")), row.pop("conditions", "")]))
    if effect and not calls_for_a_save(effect):
        effect = f"Failure: {effect}"
    paragraphs.append(effect)
    if failure:
        paragraphs.append(f"Failure: {failure}")
    if "duration" in row:
        paragraphs.append(f"Duration: {row.pop('duration')}")
    if "success" in row:
        paragraphs.append(f"Success: {re.sub(r'(?i)^half$', 'half damage', row.pop('success'))}")
    if "cure" in row:
        paragraphs.append(f"Cure: {row.pop('cure')}")

    subtitle = one_line(f"{row.pop('kind')} {kind_of_all}")
    entry = read_passage(Passage(name, subtitle=subtitle, paragraphs=list(filter(None, paragraphs))))
    if not entry:
        return []
    if PATHFINDER_SAVE.search(save):
        entry.game = "pf2e"
        entry.fields["save"] = statblocks.SAVES[PATHFINDER_SAVE.findall(save)[0][:3].lower()]
    elif not phrases.ABILITY.search(" ".join(paragraphs)):
        entry.notes.append("No save is named, so it is the one for poison and disease.")
    return [entry]
