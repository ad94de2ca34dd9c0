"""A roster's rows as characters. What isn't read is named in the notes."""

from typing import Any

from rules.refusal import invalid
from rules.rule_set import RuleSet
from rules.values.defences import Defences
from rules.values.fields import listed
from rules.values.names import name_key

from ..leftovers import note
from ..reading import Entry, Reading, label
from ..text import quoted
from . import columns, grid
from .roster_layout import Roster, find_roster, settle_columns

MOST_NAMED = 20
FILLED_BY_SEVERAL = ("stocks", "saves", "abilities")


def read_roster(text: str, rules: RuleSet) -> Reading | None:
    """None if the text has no roster's header."""
    roster = find_roster(text)
    if not roster:
        return None
    if not roster.people:
        raise invalid(f"The roster has a header in {roster.row_word} {roster.header.row}, and nobody under it.")
    reading = Reading()
    fields = settle_columns(roster, rules, reading.notes)
    first_seen: dict[str, int] = {}
    for number, cells in roster.people:
        entry = _read_row(roster, number, cells, fields)
        first = first_seen.setdefault(name_key(entry.name), number)
        if first != number:
            raise invalid(f"{roster.row_word.capitalize()}s {first} and {number} are both named {quoted(entry.name)}.")
        _use_abilities(entry, rules)
        if rules.has("medicine_ranks") and "medicine_ranks" not in fields.values():
            _assume_training(entry, rules)
        reading.characters.append(entry)
    reading.notes += _idle_feats(reading.characters, rules) + _left_over(roster, fields, rules)
    if _is_of_creatures(roster):
        return Reading(creatures=list(map(_as_a_creature, reading.characters)), notes=reading.notes)
    return reading


def _is_of_creatures(roster: Roster) -> bool:
    """A header says so, or they have a Challenge Rating and dice for their Hit Points."""
    headers = {header.lower() for header in roster.header.cells}
    if headers & {"creature", "monster"}:
        return True
    _, first_row = roster.people[0]
    return bool(headers & {"cr", "challenge"}) and any(map(columns.DICE_AFTER_HEALTH.search, first_row))


def _as_a_creature(row: Entry) -> Entry:
    """A sheet of monsters has a roster's columns, of which a creature has fewer."""
    creature = Entry({"name": row.name}, source=row.source)
    creature.fields |= {name: value for name, value in row.fields.items() if name in Defences.model_fields}
    if "max_health" in row.fields:
        creature.fields["health"] = row.fields["max_health"]
    else:
        creature.ask("health", row.asks["max_health"])
    unused = row.fields.keys() - creature.fields.keys() - {"max_health"}
    note(creature, "Left over, since a creature has no such field", map(label, sorted(unused)))
    return creature


def _read_row(roster: Roster, number: int, cells: list[str], fields: dict[int, str]) -> Entry:
    header = roster.header
    row = roster.place_of(number)
    if any(cells[len(header.cells) :]):
        raise invalid(f"{row} has more cells than the header. Put quotation marks round a cell that holds a list.")
    entry = Entry({}, source=row)
    for place, name in fields.items():
        cell = grid.cell_at(cells, place)
        if cell.lower() in grid.BLANK:
            continue
        if name == "name" and "\n" in cell and header.separator in cell:
            raise invalid(f"{row} runs on into the next. Look for a stray quotation mark.")
        try:
            values = columns.read_cell(name, cell)
        except ValueError as error:
            where = f"{row}, {roster.column_word} {quoted(header.cells[place])}"
            raise invalid(f"{where}: {quoted(cell)} {error}.") from error
        _add_values(entry, values)

    if "name" not in entry.fields:
        raise invalid(f"{row} has no name.")
    if entry.fields.pop("tools", False):
        entry.fields["equipment"] = list(dict.fromkeys([*entry.fields.get("equipment", []), "healers_tools"]))
    if "max_health" in entry.fields:
        entry.set_health(entry.fields["max_health"], entry.fields.get("health"))
    else:
        entry.ask("max_health", f"{row} gives no maximum health.")
    return entry


def _add_values(entry: Entry, values: dict[str, Any]) -> None:
    for name, value in values.items():
        if name in FILLED_BY_SEVERAL:
            entry.fields[name] = entry.fields.get(name, {}) | value
        elif entry.fields.setdefault(name, value) != value:
            raise invalid(f"{entry.source} gives two values for {name.replace('_', ' ')}.")


def _use_abilities(entry: Entry, rules: RuleSet) -> None:
    """Constitution is on the sheet. In fifth edition, each ability also stands in for a save that isn't given."""
    modifiers = entry.fields.pop("abilities", {})
    if "constitution" in modifiers:
        entry.fields.setdefault("constitution", modifiers["constitution"])
    given = entry.fields.get("saves", {})
    if not rules.has("saves") or not modifiers.keys() - given.keys():
        return
    entry.fields["saves"] = modifiers | given
    # A sheet that exists may have proficiencies in its saves, which a bare modifier must not replace.
    entry.assumed += [f"saves.{ability}" for ability in modifiers if ability not in given]


def _assume_training(entry: Entry, rules: RuleSet) -> None:
    """A bonus alone would leave a healer unable to treat wounds. In Pathfinder, the untrained have a bonus too."""
    if entry.fields.get("medicine_bonus", 0) <= 0:
        return
    if rules.sheet.rank_names:
        lacking = "The roster gives no Medicine proficiency, which Treat Wounds needs."
        if not any("healers_tools" in thing for thing in entry.fields.get("equipment", ())):
            entry.notes.append(lacking)
            return
        entry.notes.append(f"{lacking} A new character is taken to be trained.")
    else:
        lacking = "The roster gives no Ranks in Medicine, which Treat Wounds needs."
        entry.notes.append(f"{lacking} A new character is taken to have 1.")
    entry.fields["medicine_ranks"] = 1
    entry.assumed.append("medicine_ranks")


def _idle_feats(entries: list[Entry], rules: RuleSet) -> list[str]:
    idle: dict[str, None] = {}
    for entry in entries:
        idle |= dict.fromkeys(feat for feat in entry.fields.get("feats", ()) if feat not in rules.sheet.feats)
    if not idle or not rules.has("feats"):
        return []
    names = [quoted(feat.replace("-", " ")) for feat in idle]
    return [f"These feats are kept on the sheets, but Leechbook doesn't run them: {_some(names)}."]


def _left_over(roster: Roster, fields: dict[int, str], rules: RuleSet) -> list[str]:
    notes = []
    abilities = {place: name for place, name in fields.items() if name.startswith(("abilities.", "scores."))}
    unused = {place for place, name in abilities.items() if not name.endswith("constitution")}
    if rules.has("saves") and abilities:
        notes.append("A new character's save that the roster doesn't give is the plain modifier, with no proficiency.")
        unused = set()

    unread = _unread_columns(roster, fields.keys() - unused)
    if unread:
        notes.append(f"Left over, as {roster.column_word}s that Leechbook doesn't read: {_some(unread)}.")
    others = []
    for number, cells in roster.other_rows:
        others.append(f"{roster.row_word} {number} {quoted(', '.join(filter(None, cells)))}")
    if others:
        notes.append(f"Left over, as {roster.row_word}s that are no character: {_some(others)}.")
    return notes


def _unread_columns(roster: Roster, read: set[int]) -> list[str]:
    """By their headers. One with no header is known by its place and its first cell."""
    names = []
    for place, title in enumerate(roster.header.cells[: grid.MAX_COLUMNS]):
        if place in read:
            continue
        if title:
            names.append(quoted(title))
            continue
        cells = list(filter(None, roster.column(place)))
        if cells:
            names.append(f"{roster.column_word} {place + 1} ({quoted(cells[0])})")
    return names


def _some(things: list[str]) -> str:
    if len(things) > MOST_NAMED:
        things = [*things[:MOST_NAMED], f"{len(things) - MOST_NAMED:,} more"]
    return listed(things)
