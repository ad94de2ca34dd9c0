"""A typed line as one command. A line that is unclear raises a Refusal that says what to type."""

from collections.abc import Sequence
from typing import Any

from patients.row_field import (
    blows,
    called_saves,
    causes,
    changes,
    combined,
    conditions,
    injuries,
    remedies,
    sayings,
    scanning,
    stocks,
)
from patients.row_field.phrase import query
from patients.row_field.row import Reading, Row
from patients.row_field.vocabulary import Vocabulary
from rules import commands
from rules.game import Game
from rules.refusal import invalid
from rules.state import Character

LONGEST = 400

# In each list, the first reader that gives a reading has the line.
_WHOLE_LINE_READERS = (sayings.read, injuries.read, remedies.read, stocks.read, combined.read, conditions.read)
_PHRASE_READERS = (changes.each_round, changes.tally, changes.condition, changes.set_health)


def read(text: str, game: Game, character: Character, ticked: Sequence[Character] = ()) -> Reading:
    return read_row(row_for(text[: LONGEST + 1], game, character, ticked))


def row_for(text: str, game: Game, character: Character, ticked: Sequence[Character]) -> Row:
    patients = patients_of(character, ticked)
    if len(text) <= LONGEST:
        text = " ".join(text.split())
    _, foe_saves = called_saves.cut_off_bonuses(text, patients)
    return Row(game, character, patients, Vocabulary(game, patients), text, foe_saves)


def read_row(row: Row) -> Reading:
    if len(row.text) > LONGEST:
        raise invalid(f"This field takes at most {LONGEST} characters.")
    text, _ = called_saves.cut_off_bonuses(row.text, row.patients)
    reading = _reading(text, row)
    if row.foe_saves and "foe_saves" not in reading.fields:
        raise query(row.text[len(text) :].strip(", "), "a foe's bonus goes only with a save, as in dc 15 dex.")
    return reading._replace(fields=reading.fields | _whom(reading, row))


def patients_of(character: Character, ticked: Sequence[Character]) -> list[Character]:
    """A line typed in a ticked row is for all that are ticked. Any other row stands alone."""
    if any(other is character for other in ticked):
        return list(ticked)
    return [character]


def _reading(text: str, row: Row) -> Reading:
    for read_line in _WHOLE_LINE_READERS:
        reading = read_line(text, row)
        if reading:
            return reading
    phrase = scanning.scan(text, row.vocabulary)
    for read_phrase in _PHRASE_READERS:
        reading = read_phrase(phrase, row)
        if reading:
            return reading
    if not phrase.find("amount"):
        raise causes.not_understood(phrase, row)
    return blows.read(phrase, row)


def _whom(reading: Reading, row: Row) -> dict[str, Any]:
    """The field that names the patients, as this command calls it."""
    command = reading.fields["do"]
    known = commands.COMMANDS[command].model_fields
    if not row.is_for_several:
        if "patient" in known:
            return {"patient": row.character.name}
        return {"character": row.character.name}
    if "patients" not in known or command == "set_health":
        raise invalid(f"{reading.says}: this is for one at a time. Untick the other rows.")
    return {"patients": row.names}
