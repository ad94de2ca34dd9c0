"""The sheets of an .xlsx workbook, as rows of text."""

import io
import warnings
import zipfile
from collections.abc import Iterable
from typing import Any

from rules.refusal import Refusal, invalid

from ..reading import MAX_CHARACTERS
from ..text import visible

MAX_SHEETS = 50
MAX_ROWS = MAX_CHARACTERS + 100  # leaves room for titles and sums
MAX_COLUMNS = 200


def is_workbook(archive: zipfile.ZipFile) -> bool:
    return "xl/workbook.xml" in archive.namelist()


def sheets(data: bytes) -> dict[str, list[list[str]]]:
    """The visible sheets, by name. A formula is its last result."""
    import openpyxl  # slow to load, and seldom needed

    found = {}
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and the like, which we don't read
            workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            if len(workbook.worksheets) > MAX_SHEETS:
                raise invalid(f"A workbook can have {MAX_SHEETS} sheets at most.")
            for sheet in workbook.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # some programs state a wrong size
                    found[visible(sheet.title)] = _as_text(sheet.iter_rows(values_only=True))
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part makes its parsers raise
        raise invalid("This workbook is damaged. Save it again, or copy its cells and paste them.") from error
    return found


def _as_text(rows: Iterable[tuple[Any, ...]]) -> list[list[str]]:
    lines = []
    for number, values in enumerate(rows, 1):
        cells = [_cell(value) for value in values[:MAX_COLUMNS]]
        if number <= MAX_ROWS:
            lines.append(cells)
        elif any(cells):
            raise invalid(f"A sheet can have {MAX_CHARACTERS:,} rows at most, and row {number:,} is filled in.")
        elif number > 5 * MAX_ROWS:
            break  # rows that only have a colour or a border can go on to the millionth
    return lines


def _cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return visible(str(value))
