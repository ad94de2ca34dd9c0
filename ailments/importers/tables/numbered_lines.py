"""The results of a table that is rolled on, from lines such as "1-2 Lose an eye", with no header to go by."""

import csv
import re
from dataclasses import dataclass, field

from ..dnd5e.course import calls_for_a_save
from ..reading import MAX_AILMENTS, MAX_PROSE, check_count

MOST_LINES_ABOVE = 6
LOWEST_ROLL = 3  # the most that a table can start at, on 3d6
# “1-2 Lose an eye”, “| 03–05 | …”, “7. …”, “19+ …”. On a d100, 00 is 100.
LINE = re.compile(
    r"[|\"*\s]*(?P<low>\d{1,4})(?: ?(?:[-–—−]|to) ?(?P<high>\d{1,3})|\+| or (?:less|more|lower|higher))?\"?\**"
    r"(?: *(?P<separator>[\t,;|])|[.:)]? +[-–—]? *|[.:)])(?P<text>.*[^\W\d].*)"
)


@dataclass
class Result:
    low: int
    high: int
    cells: list[str]


@dataclass
class RolledTable:
    above: list[str] = field(default_factory=list)  # its title, and the like
    results: list[Result] = field(default_factory=list)


def find_table(text: str) -> RolledTable | None:
    """None unless the lines near the top begin to be numbered as the faces of a die."""
    table = RolledTable()
    for written in filter(str.strip, text.split("\n")):
        line = LINE.fullmatch(written)
        if line and _comes_next(line, table.results):
            table.results.append(_result(line))
            check_count(len(table.results), MAX_AILMENTS, "injuries")
        elif table.results:
            cells = table.results[-1].cells
            cells[-1] = f"{cells[-1]} {written.strip()}"[: 2 * MAX_PROSE]  # a line that the page's width broke
        elif len(table.above) < MOST_LINES_ABOVE and not calls_for_a_save(written):
            table.above.append(written)
        else:
            return None
    if not table.results:
        return None
    return table


def _comes_next(line: re.Match[str], results: list[Result]) -> bool:
    low = int(line["low"]) or 100
    if not results:
        return low <= LOWEST_ROLL or bool(line["high"])
    last = results[-1]
    if low <= last.high:
        return False
    if line["separator"] or line["high"] or not line["text"][0].islower():
        return True
    # A wrapped line may begin with a number too: "2 weeks." It is a result only if they are all typed in lower case.
    return low == last.high + 1 and last.cells[0][:1].islower()


def _result(line: re.Match[str]) -> Result:
    low = int(line["low"]) or 100
    high = int(line["high"] or low) or 100
    text = line["text"][: 5 * MAX_PROSE]
    if not line["separator"]:
        return Result(low, high, [text])
    (cells,) = csv.reader([text], delimiter=line["separator"], skipinitialspace=True)
    return Result(low, high, [cell.strip() for cell in cells if cell.strip()] or [text])
