"""The rows of CSV, TSV, a Markdown table or cells pasted from a spreadsheet, and the header among them."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from rules.refusal import Refusal, invalid

from . import columns
from .headers import field_of
from .text import quoted

SEPARATORS = "\t,;|"
HEADER_WITHIN_ROWS = 50
MAX_COLUMNS = 200
# Decoded text never holds this. As a last line, it ends up inside any cell whose quotation mark is still open.
END = "\ufeff"
BOLD = re.compile(r"^\*\*([^*]+)\*\*$")  # in a Markdown table

Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Header:
    separator: str
    row: int
    cells: list[str]
    fields: dict[int, str]  # by column


def find_header(text: str) -> Header | None:
    """The row near the top that names most fields, under whichever separator does that."""
    headers = []
    for separator in SEPARATORS:
        for number, cells in islice(_records(text[:50_000], separator), HEADER_WITHIN_ROWS):
            fields = {place: name for place, cell in enumerate(cells[:MAX_COLUMNS]) if (name := field_of(cell))}
            if "name" in fields.values() and len(fields) > 1:
                headers.append(Header(separator, number, cells, fields))
    return max(headers, key=lambda header: len(header.fields), default=None)


def rows(text: str, header: Header) -> Iterator[Row]:
    """The rows that hold something. A quotation mark that would swallow any of them is refused."""
    number = 0
    try:
        for number, cells in _records(f"{text}\n{END}", header.separator):
            if cells == [END]:
                return
            if swallowing := next((cell for cell in cells if END in cell or _holds_a_row(cell, header)), None):
                raise _stray_quote(number, swallowing)
            yield number, cells
    except csv.Error as error:
        raise invalid(f"A cell after row {number} never ends. Look for a stray quotation mark.") from error


def _records(text: str, separator: str) -> Iterator[Row]:
    """Numbered as a spreadsheet shows them."""
    for number, cells in enumerate(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 1):
        if any(cell.strip(" :-\t\xa0") for cell in cells):
            yield number, [BOLD.sub(r"\1", cell.strip()) for cell in cells]


def _holds_a_row(cell: str, header: Header) -> bool:
    """Two stray quotation marks make one cell of all that lies between them."""
    for line in cell.split("\n")[1:]:
        parts = line.split(header.separator)
        numeric = [place for place, name in header.fields.items() if columns.holds_numbers(name)]
        numbers = [parts[place] for place in numeric if place < len(parts)]
        if len(parts) > 1 and any(map(columns.is_numeric, numbers)):
            return True
        if not numeric and len(parts) >= len(header.cells):
            return True
    return False


def _stray_quote(number: int, cell: str) -> Refusal:
    start = quoted(cell.replace(END, "").partition("\n")[0])
    return invalid(f"Row {number} has a stray quotation mark before {start}. Close it, or take it out.")
