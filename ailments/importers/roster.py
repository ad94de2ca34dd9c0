"""A roster's rows as characters. What isn't read is named in the notes."""

import re

from rules.refusal import invalid
from rules.rule_sets import RULE_SETS
from rules.values.fields import listed
from rules.values.names import name_key

from . import columns, grid
from .grid import MAX_COLUMNS, Header, Row
from .reading import MAX_CHARACTERS, Entry, Reading, check_count
from .sheets import FEATS
from .text import quoted, slug

MOST_NAMED = 20
SUMMARY = re.compile(
    r"(?:(?:party|group|team|grand|overall|sub)-?)?(?:totals?|sum|averages?|avg|mean|median|minimum|maximum)"
    r"(?:-(?:hp|health|hit-points|level|party|group|\d+))?"
)


def read_roster(text: str, header: Header, rules: str) -> Reading:
    rows, left_over = _sort_rows(text, header)
    if not rows:
        raise invalid(f"The roster has a header in row {header.row}, and nobody under it.")
    reading = Reading()
    fields = _settle_columns(header, rows, rules, reading.notes)
    first_seen: dict[str, int] = {}
    for number, cells in rows:
        entry = _read_row(number, cells, header, fields)
        if (first := first_seen.setdefault(name_key(entry.name), number)) != number:
            raise invalid(f"Rows {first} and {number} are both named {quoted(entry.name)}.")
        if RULE_SETS[rules].has("medicine_ranks") and "medicine_ranks" not in fields.values():
            _assume_training(entry, rules)
        reading.characters.append(entry)
    idle = {feat: None for entry in reading.characters for feat in entry.fields.get("feats", ()) if feat not in FEATS}
    if idle and RULE_SETS[rules].has("feats"):
        named = _some([quoted(feat.replace("-", " ")) for feat in idle])
        reading.notes.append(f"These feats are kept on the sheets, but Leechbook doesn't run them: {named}.")
    if unread := _unread_columns(header, rows, fields):
        reading.notes.append(f"Left over, as columns that Leechbook doesn't read: {_some(unread)}.")
    if left_over:
        named = _some([f"row {number} {quoted(', '.join(filter(None, cells)))}" for number, cells in left_over])
        reading.notes.append(f"Left over, as rows that are no character: {named}.")
    return reading


def _assume_training(entry: Entry, rules: str) -> None:
    """A bonus alone would leave a healer unable to treat wounds. In Pathfinder, the untrained have a bonus too."""
    if entry.fields.get("medicine_bonus", 0) <= 0:
        return
    by_name = RULE_SETS[rules].sheet.rank_names
    lacking = (
        f"The roster gives no {'Medicine proficiency' if by_name else 'Ranks in Medicine'}, which Treat Wounds needs."
    )
    if by_name and not any("healers_tools" in thing for thing in entry.fields.get("equipment", ())):
        entry.notes.append(lacking)
        return
    entry.fields["medicine_ranks"] = 1
    entry.assumed.append("medicine_ranks")
    entry.notes.append(f"{lacking} A new character is taken to {'be trained' if by_name else 'have 1'}.")


def _sort_rows(text: str, header: Header) -> tuple[list[Row], list[Row]]:
    """The characters' rows, and the titles, remarks and sums."""
    people: list[Row] = []
    others: list[Row] = []
    for number, cells in grid.rows(text, header):
        if cells != header.cells:
            is_remark = cells[0].startswith("# ") and not any(cells[1:])
            kind = others if number < header.row or is_remark or _is_summary(cells, header) else people
            kind.append((number, cells))
            check_count(len(kind), MAX_CHARACTERS, "characters")
    return people, others


def _is_summary(cells: list[str], header: Header) -> bool:
    """Its label stands in place of a name or, with no name, in its first cell."""
    place = next(place for place, name in header.fields.items() if name == "name")
    return bool(SUMMARY.fullmatch(slug((_cell(cells, place) or next(filter(None, cells)))[:80])))


def _cell(cells: list[str], place: int) -> str:
    return cells[place] if place < len(cells) else ""


def _some(things: list[str]) -> str:
    if len(things) > MOST_NAMED:
        things = [*things[:MOST_NAMED], f"{len(things) - MOST_NAMED:,} more"]
    return listed(things)


def _settle_columns(header: Header, rows: list[Row], rules: str, notes: list[str]) -> dict[int, str]:
    """Which field each column fills, now that its neighbours and its cells are known."""
    fields: dict[int, str] = {}
    named = set(header.fields.values())
    for place, name in header.fields.items():
        if name.startswith("stocks.") and not all(_is_a_count(_cell(cells, place)) for _, cells in rows):
            continue  # such as "Favourite potion"
        if name == "medicine":
            name = _medicine_means(named, [_cell(cells, place) for _, cells in rows], rules)
            notes.append(f"The column {quoted(header.cells[place])} was read as {name.replace('_', ' ').title()}.")
        elif name == "hit_points":
            name = "health" if "max_health" in named else "max_health"
        if name in fields.values():
            other = next(header.cells[column] for column in fields if fields[column] == name)
            raise invalid(
                f"The columns {quoted(other)} and {quoted(header.cells[place])} say the same thing. Remove one."
            )
        fields[place] = name
    return fields


def _is_a_count(cell: str) -> bool:
    return cell.lower() in columns.BLANK or cell[0] in "+-0123456789"


def _unread_columns(header: Header, rows: list[Row], fields: dict[int, str]) -> list[str]:
    """By their headers. One with no header is known by its place and its first cell."""
    firsts = {place: cell for _, cells in reversed(rows) for place, cell in enumerate(cells[:MAX_COLUMNS]) if cell}
    return [
        quoted(title) if title else f"column {place + 1} ({quoted(firsts[place])})"
        for place, title in enumerate(header.cells)
        if place not in fields and (title or place in firsts)
    ]


def _medicine_means(named: set[str], cells: list[str], rules: str) -> str:
    if "medicine_bonus" in named or any(columns.rank_named(cell) is not None for cell in cells):
        return "medicine_ranks"
    if "medicine_ranks" in named or (
        RULE_SETS[rules].has("medicine_bonus") and any(cell.startswith("+") for cell in cells)
    ):
        return "medicine_bonus"
    if not RULE_SETS[rules].sheet.rank_names:
        return "medicine_ranks"
    if set(cells) - columns.BLANK <= set("01234"):
        raise invalid("The column “Medicine” could be either. Call it “Medicine proficiency” or “Medicine bonus”.")
    return "medicine_bonus"


def _read_row(number: int, cells: list[str], header: Header, fields: dict[int, str]) -> Entry:
    if any(cells[len(header.cells) :]):
        raise invalid(
            f"Row {number} has more cells than the header. Put quotation marks round a cell that holds a list."
        )
    entry = Entry({})
    for place, name in fields.items():
        cell = _cell(cells, place)
        if cell.lower() in columns.BLANK:
            continue
        if name == "name" and "\n" in cell and header.separator in cell:
            raise invalid(f"Row {number} runs on into the next. Look for a stray quotation mark.")
        try:
            values = columns.read_cell(name, cell)
        except ValueError as error:
            raise invalid(f"Row {number}, column {quoted(header.cells[place])}: {quoted(cell)} {error}.") from error
        for whole in values.keys() & {"stocks", "saves"}:  # several columns fill these
            values[whole] = entry.fields.pop(whole, {}) | values[whole]
        if clash := next((one for one, value in values.items() if entry.fields.get(one, value) != value), None):
            raise invalid(f"Row {number} gives two values for {clash.replace('_', ' ')}.")
        entry.fields |= values
    if "name" not in entry.fields:
        raise invalid(f"Row {number} has no name.")
    if entry.fields.pop("tools", False):
        entry.fields["equipment"] = list(dict.fromkeys([*entry.fields.get("equipment", []), "healers_tools"]))
    if "max_health" not in entry.fields:
        entry.ask("max_health", f"Row {number} gives no maximum health.")
    else:
        entry.set_health(entry.fields["max_health"], entry.fields.get("health"))
    entry.source = f"Row {number}"
    return entry
