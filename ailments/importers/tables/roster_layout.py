"""Where a roster's characters are: in its rows or, if it is turned, in its columns. And what each column holds."""

from dataclasses import dataclass, field
from itertools import zip_longest

from rules.refusal import invalid
from rules.rule_set import RuleSet

from ..reading import MAX_CHARACTERS, check_count
from ..text import quoted
from . import columns, grid
from .grid import Header, Row, cell_at
from .headers import HEALTH_FIELDS, field_of

LOWEST_USUAL_SCORE = 8  # no modifier is as high, and a party's best score is never lower


@dataclass
class Roster:
    header: Header
    is_turned: bool = False
    people: list[Row] = field(default_factory=list)
    other_rows: list[Row] = field(default_factory=list)  # titles, remarks and sums

    @property
    def row_word(self) -> str:
        """What the file has for each character."""
        return "column" if self.is_turned else "row"

    @property
    def column_word(self) -> str:
        return "row" if self.is_turned else "column"

    def place_of(self, number: int) -> str:
        return f"{self.row_word.capitalize()} {number}"

    def column(self, place: int) -> list[str]:
        return [cell_at(cells, place) for _, cells in self.people]


def find_roster(text: str) -> Roster | None:
    upright = grid.find_header(text, field_of)
    for separator in grid.SEPARATORS:
        turned_text = _turned(text, separator)
        turned = grid.find_header(turned_text, field_of)
        if turned and _is_likelier(turned, upright):
            return _sorted(turned_text, Roster(turned, is_turned=True))
    if upright:
        return _sorted(text, Roster(upright))
    return None


def _turned(text: str, separator: str) -> str:
    """The top of the table with its rows as columns. It is empty unless some column has a label for health."""
    rows = [cells for _, cells in grid.top_rows(text, separator) if len(list(filter(None, cells))) > 1]
    turned = [list(column) for column in zip_longest(*rows, fillvalue="")]
    for labels in turned[: grid.MAX_COLUMNS]:
        fields = list(map(field_of, labels))
        if not HEALTH_FIELDS.intersection(fields[1:]):
            continue
        if "name" not in fields and not fields[0] and not any(map(columns.is_numeric, rows[0])):
            labels[0] = "Name"  # the corner above the labels is often blank, or says "Stat"
        # The header goes first, wherever its column stood.
        return grid.as_text([labels, *(column for column in turned if column is not labels)])
    return ""


def _is_likelier(turned: Header, upright: Header | None) -> bool:
    """Heroes called Max and Will make either way look like a header, but nobody is called HP."""
    if not upright:
        return True
    if any(map(columns.is_numeric, turned.cells)):  # this is a column of a header that is repeated, and its values
        return False
    health_labels = [turned.cells[place] for place, name in turned.fields.items() if name in HEALTH_FIELDS]
    return any(label.lower() != "max" for label in health_labels)


def _sorted(text: str, roster: Roster) -> Roster:
    header = roster.header
    for number, cells in grid.rows(text, header, lambda parts: _looks_like_a_row(parts, header)):
        if cells == header.cells:
            continue
        is_a_remark = cells[0].startswith("# ") and not any(cells[1:])
        if number < header.row or is_a_remark or grid.is_a_summary(cells, header):
            roster.other_rows.append((number, cells))
        else:
            roster.people.append((number, cells))
        check_count(max(len(roster.people), len(roster.other_rows)), MAX_CHARACTERS, "characters")
    return roster


def _looks_like_a_row(parts: list[str], header: Header) -> bool:
    numeric = [place for place, name in header.fields.items() if columns.holds_numbers(name)]
    if not numeric:
        return len(parts) >= len(header.cells)
    return len(parts) > 1 and any(columns.is_numeric(cell_at(parts, place)) for place in numeric)


def settle_columns(roster: Roster, rules: RuleSet, notes: list[str]) -> dict[int, str]:
    """Which field each column fills, now that its neighbours and its cells are known."""
    header = roster.header
    named = set(header.fields.values())
    has_scores = _has_scores(roster)
    places: dict[str, int] = {}
    for place, name in header.fields.items():
        if name.startswith("stocks.") and not all(map(_is_a_count, roster.column(place))):
            continue  # such as "Favourite potion"
        if name == "medicine":
            name = _medicine_field(named, roster.column(place), rules)
            meaning = name.replace("_", " ").title()
            notes.append(f"The {roster.column_word} {quoted(header.cells[place])} was read as {meaning}.")
        elif name == "hit_points":
            name = "health" if "max_health" in named else "max_health"
        elif name.startswith("abilities.") and has_scores:
            name = name.replace("abilities.", "scores.")
        if name in places:
            both = f"{quoted(header.cells[places[name]])} and {quoted(header.cells[place])}"
            raise invalid(f"The {roster.column_word}s {both} say the same thing. Remove one.")
        places[name] = place
    if has_scores:
        notes.append("The abilities were read as scores, so that 14 gives +2.")
    return {place: name for name, place in places.items()}


def _has_scores(roster: Roster) -> bool:
    """As against modifiers, which have signs or are small."""
    cells = []
    for place, name in roster.header.fields.items():
        if name.startswith("abilities."):
            cells += [cell for cell in roster.column(place) if cell.lower() not in grid.BLANK]
    scores = [columns.SCORE.fullmatch(cell) for cell in cells]
    values = [int(score[1]) for score in scores if score]
    return bool(values) and len(values) == len(cells) and min(values) >= 3 and max(values) >= LOWEST_USUAL_SCORE


def _is_a_count(cell: str) -> bool:
    return cell.lower() in grid.BLANK or cell[0] in "+-0123456789"


def _medicine_field(named: set[str], cells: list[str], rules: RuleSet) -> str:
    """A column that is only called "Medicine" may hold the training or the bonus."""
    if "medicine_bonus" in named or any(columns.rank_named(cell) is not None for cell in cells):
        return "medicine_ranks"
    if "medicine_ranks" in named or not rules.has("medicine_ranks"):
        return "medicine_bonus"
    if rules.has("medicine_bonus") and any(cell.startswith("+") for cell in cells):
        return "medicine_bonus"
    if not rules.sheet.rank_names:
        return "medicine_ranks"
    if set(cells) - grid.BLANK <= set("01234"):
        raise invalid("The column “Medicine” could be either. Call it “Medicine proficiency” or “Medicine bonus”.")
    return "medicine_bonus"
