"""An entry as plain text, which a person can read and Import reads back the same.

    Adder Venom
    Staged ailment (Leechbook)
    Kind: venom
    DC: 15
    Description: One line,
    > and another.

    Stage 1
    Damage: 1d8 poison

Each line is a field's label, and its value as the editor would show it. A value that those words could not give back
exactly, such as a symptom called "none", is written as JSON.
"""

import re
from functools import cache
from typing import Any

import msgspec
from django.core.exceptions import ValidationError

from ailments.library.controls import Control, Fields, controls_of
from ailments.library.layouts import LAYOUTS, folded, layout_of, unplaced
from patients.wording.forms.layout import Layout, Rows
from rules.library import as_fields
from rules.library.catalogue import LibraryEntry
from rules.refusal import Refusal, invalid
from rules.values.names import name_key

_MARK = "(Leechbook)"
_GOES_ON = ">"  # starts a further line of a paragraph
_JSON_STARTS = ('"', "[", "{")
_SORT_OF_ENTRY = re.compile(r"\s*([A-Za-z ]{1,40}?) *\(leechbook\)\s*", re.IGNORECASE)
_ROW_HEADING = re.compile(r"([A-Za-z]{1,20}) [0-9]{1,3}:?")


def write_text(entry: LibraryEntry) -> str:
    layout = layout_of(entry)
    fields = as_fields(entry)
    lines = [entry.name, f"{layout.label} {_MARK}"]
    own_controls = [controls_of(layout.schema)[path] for path in layout.placed + unplaced(layout) if path != "name"]
    lines += _lines(own_controls, fields)
    for rows in layout.all_rows:
        for number, row in enumerate(fields[rows.name], 1):
            row_controls = [controls_of(rows.schema)[path] for path in (*rows.first, *folded(rows))]
            lines += ["", f"{rows.noun.capitalize()} {number}", *_lines(row_controls, row)]
    return "\n".join(lines) + "\n"


def is_own_text(text: str) -> bool:
    """Whether the text holds an entry that `write_text` wrote."""
    return _MARK.lower() in text.lower() and any(_layout_named_by(line) for line in _split(text))


def read_text(text: str) -> dict[str, list[Fields]]:
    """The entries in the text, by shelf. The caller checks their values. A line that can't be read is refused."""
    shelved: dict[str, list[Fields]] = {}
    for name, layout, lines in _blocks(text):
        try:
            fields = _read_entry(layout, lines)
        except Refusal as refusal:
            raise invalid(f"{name[:120]}: {refusal.message}") from None
        shelved.setdefault(layout.shelf, []).append({"name": name} | fields)
    return shelved


# Writing


def _lines(controls: list[Control], fields: Fields) -> list[str]:
    lines = []
    for control in controls:
        # A reader wants the save beside the DC even where it is the usual one.
        if control.is_set_in(fields) or control.path == "save":
            lines.append(f"{control.title()}: {_written(control, fields)}")
    return lines


def _written(control: Control, fields: Fields) -> str:
    value = control.value_in(fields)
    text = control.words_in(fields)
    if not _gives_back(control, text, value):
        return msgspec.json.encode(value).decode()
    return text.replace("\n", f"\n{_GOES_ON} ")


def _gives_back(control: Control, text: str, value: Any) -> bool:
    if "\r" in text or _MARK.lower() in text.lower() or any(line != line.strip() for line in text.split("\n")):
        return False
    try:
        return bool(_read_value(control, text) == value)
    except ValidationError:
        return False


# Reading


def _split(text: str) -> list[str]:
    return [line.strip() for line in re.split(r"\r\n?|\n", text) if line.strip()]


def _layout_named_by(line: str) -> Layout | None:
    found = _SORT_OF_ENTRY.fullmatch(line)
    if not found:
        return None
    for layout in LAYOUTS.values():
        if name_key(found[1]) == name_key(layout.label):
            return layout
    return None


def _blocks(text: str) -> list[tuple[str, Layout, list[str]]]:
    """Each entry's name, its layout and its other lines. The name is the line above the one that says its sort."""
    blocks = []
    lines: list[str] = []  # whatever stands above the first name, such as a title, is left out
    for line in _split(text):
        layout = _layout_named_by(line)
        if layout and lines:
            name = lines.pop()
            lines = []
            blocks.append((name, layout, lines))
        else:
            lines.append(line)
    if not blocks:
        raise invalid("This entry's name is missing. It goes on the first line.")
    return blocks


def _read_entry(layout: Layout, lines: list[str]) -> Fields:
    fields: Fields = {rows.name: [] for rows in layout.all_rows}
    fields |= {part: {} for part in layout.telling_parts}
    holder, controls = fields, _by_title(layout.schema)
    for line in _joined(lines):
        rows = _rows_begun_by(layout, line)
        if rows:
            holder, controls = {}, _by_title(rows.schema)
            fields[rows.name].append(holder)
            continue
        title, colon, text = line.partition(":")
        control = controls.get(name_key(title))
        if not colon or not control:
            raise invalid(f"“{line[:60]}” is not a line that a {layout.label.lower()} has there.")
        try:
            control.put(holder, _read_value(control, text.strip()))
        except ValidationError as error:
            raise invalid(f"Check “{title}”. {error.messages[0]}") from None
    return fields


def _joined(lines: list[str]) -> list[str]:
    """The lines, with a paragraph's further ones joined to its first."""
    paragraphs: list[list[str]] = []
    for line in lines:
        if line.startswith(_GOES_ON) and paragraphs:
            paragraphs[-1].append(line.removeprefix(_GOES_ON).strip())
        else:
            paragraphs.append([line])
    return ["\n".join(paragraph) for paragraph in paragraphs]


def _rows_begun_by(layout: Layout, line: str) -> Rows | None:
    heading = _ROW_HEADING.fullmatch(line)
    for rows in layout.all_rows:
        if heading and heading[1].lower() == rows.noun:
            return rows
    return None


@cache
def _by_title(schema: Any) -> dict[str, Control]:
    """A field's own name is read too, since that never changes as a label might."""
    controls = {}
    for control in controls_of(schema).values():
        controls[name_key(control.path)] = control
    for control in controls_of(schema).values():
        controls[name_key(control.title())] = control
    return controls


def _read_value(control: Control, text: str) -> Any:
    if not text.startswith(_JSON_STARTS):
        return control.read(text)
    try:
        value = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return control.read(text)  # only words that begin with a quotation mark
    if control.has_the_shape_of(value):
        return value
    return control.read(text)
