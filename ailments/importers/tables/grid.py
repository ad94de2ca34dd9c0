"""The rows of CSV, TSV or cells pasted from a spreadsheet, and the header among them."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from rules.refusal import Refusal, invalid

from ..leftovers import some_of
from ..text import quoted, slug

SEPARATORS = "\t,;|"
HEADER_WITHIN_ROWS = 50
HEADER_WITHIN_CHARACTERS = 50_000
MAX_COLUMNS = 200
# Decoded text never holds this. As a last line, it ends up inside any cell whose quotation mark is still open.
END = "\ufeff"
BOLD = re.compile(r"^\*\*([^*]+)\*\*$")
BLANK = {"", "-", "\u2013", "\u2014", "n/a"}

# The slug of a label such as “Party total” or “Average HP”.
SUMMARY = re.compile(
    r"(?:(?:party|group|team|grand|overall|sub)-?)?(?:totals?|sum|averages?|avg|mean|median|minimum|maximum)"
    r"(?:-(?:hp|health|hit-points|level|party|group|\d+))?"
)

Row = tuple[int, list[str]]  # its number, as a spreadsheet shows it, and its cells


@dataclass(frozen=True)
class Header:
    separator: str
    row: int
    cells: list[str]
    fields: dict[int, str]  # by column


def as_text(rows: Iterable[Sequence[str]]) -> str:
    """A workbook's sheet or a Markdown table as TSV, so that all tables are read in one way."""
    written = io.StringIO()
    csv.writer(written, delimiter="\t", lineterminator="\n").writerows(rows)
    return written.getvalue()


def top_rows(text: str, separator: str) -> list[Row]:
    return list(islice(_records(text[:HEADER_WITHIN_CHARACTERS], separator), HEADER_WITHIN_ROWS))


def find_header(text: str, field_of: Callable[[str], str | None]) -> Header | None:
    """The row near the top that names most fields, a name among them, under whichever separator does that."""
    headers = []
    for separator in SEPARATORS:
        for number, cells in top_rows(text, separator):
            if len(cells) < 2:
                continue
            fields = {}
            for place, cell in enumerate(cells[:MAX_COLUMNS]):
                name = field_of(cell)
                if name:
                    fields[place] = name
            if "name" in fields.values() and len(fields) > 1:
                headers.append(Header(separator, number, cells, fields))
    return max(headers, key=lambda header: len(header.fields), default=None)


def rows(text: str, header: Header, is_a_row: Callable[[list[str]], bool]) -> Iterator[Row]:
    """The rows that hold something. A quotation mark that would swallow any of them is refused.

    `is_a_row` says whether a line inside a cell looks like a row of its own.
    """
    number = 0
    try:
        for number, cells in _records(f"{text}\n{END}", header.separator):
            if cells == [END]:
                return
            for cell in cells:
                # Two stray quotation marks make one cell of all that lies between them.
                inner_lines = cell.split("\n")[1:]
                if END in cell or any(is_a_row(line.split(header.separator)) for line in inner_lines):
                    raise _stray_quote(number, cell)
            yield number, cells
    except csv.Error as error:
        raise invalid(f"A cell after row {number} never ends. Look for a stray quotation mark.") from error


def unread_columns(header: Header) -> list[str]:
    """The note that names the columns whose headers aren't known, if there are any."""
    titles = [quoted(title) for place, title in enumerate(header.cells) if title and place not in header.fields]
    if not titles:
        return []
    return [f"Left over, as columns that Leechbook doesn't read: {some_of(titles)}."]


def cell_at(cells: list[str], place: int) -> str:
    if place < len(cells):
        return cells[place]
    return ""


def is_a_summary(cells: list[str], header: Header) -> bool:
    """Its label stands in place of a name or, with no name, in its first cell."""
    names = [cell_at(cells, place) for place, name in header.fields.items() if name == "name"]
    first, *_ = filter(None, [names[0], *cells])
    return bool(SUMMARY.fullmatch(slug(first[:80])))


def _records(text: str, separator: str) -> Iterator[Row]:
    for number, cells in enumerate(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 1):
        if any(cell.strip(" :-\t\xa0") for cell in cells):
            yield number, [BOLD.sub(r"\1", cell.strip()) for cell in cells]


def _stray_quote(number: int, cell: str) -> Refusal:
    start = quoted(cell.replace(END, "").partition("\n")[0])
    return invalid(f"Row {number} has a stray quotation mark before {start}. Close it, or take it out.")
