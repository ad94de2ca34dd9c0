"""Putting an imported sheet on a new character, or on one who exists.

A file knows nothing of what the GM has handed out, so an update takes nothing away.
"""

from typing import Any

from rules.body import conditions, health, stocks
from rules.commands.characters import EditCharacter, ImportCharacter
from rules.commands.remedies import Holdings
from rules.commands.stocks import StockFields
from rules.game import Game
from rules.refusal import invalid
from rules.state import Character
from rules.values.fields import Conditions, Points, Schema
from rules.values.validation import validate

ADDED_TO = ("equipment", "feats", "powers", "groups", "immunities")
KEPT_IF_HIGHER = ("resistances", "weaknesses", "precautions")


class PresentState(Schema):
    """What a file says of someone at the moment it was saved."""

    health: Points | None = None
    conditions: Conditions = {}


def put_character(game: Game, fields: dict[str, Any], take_current: bool) -> None:
    """For someone who exists, what play has changed stays, unless `take_current` asks for the file's."""
    state = validate(PresentState, {name: fields[name] for name in PresentState.model_fields if name in fields})
    sheet = {name: value for name, value in fields.items() if name not in PresentState.model_fields}
    character = game.cast.find(str(fields.get("name", "")))
    if character:
        _update(game, character, sheet, take_current)
        if take_current:
            _set_state(game, character, state)
    else:
        _add(game, sheet, state)


def _add(game: Game, sheet: dict[str, Any], state: PresentState) -> None:
    if not any(state.conditions.values()):
        validate(ImportCharacter, sheet | {"do": "import", "health": state.health}).run(game)
        return
    # Drained lowers health too, and the file's has that in it already. So the health is set after the conditions.
    command = validate(ImportCharacter, sheet | {"do": "import"})
    command.run(game)
    character = game.cast.find(command.name)
    assert character
    _set_state(game, character, state)


def _set_state(game: Game, character: Character, state: PresentState) -> None:
    if character.dead:
        return
    for name, value in state.conditions.items():
        if value != character.conditions.get(name, 0):
            conditions.set_condition(game, character, name, value)
    health.settle(game, character)
    if state.health is None:
        return
    if state.health > character.max_health:
        raise invalid(f"This can be at most the maximum, {character.max_health:,}.", "health")
    damage = max(0, character.max_health - character.drained_health - state.health)
    if damage != character.wound_damage + character.ailment_damage:
        edit = {"do": "import", "name": character.name, "wound_damage": damage, "ailment_damage": 0}
        validate(EditCharacter, edit).run(game)


def _update(game: Game, character: Character, sheet: dict[str, Any], take_current: bool) -> None:
    if not take_current:
        sheet = {name: value for name, value in sheet.items() if name not in game.rules.sheet.tracked}
    read = validate(EditCharacter, sheet | {"do": "import"})
    merged = dict(sheet)
    for name in ADDED_TO:
        if name in sheet:
            merged[name] = [*getattr(character, name), *getattr(read, name)]
    for name in KEPT_IF_HIGHER:
        if name in sheet:
            merged[name] = _highest(getattr(character, name), getattr(read, name))
    if read.stocks and not take_current:
        merged["stocks"] = {name: _refreshed(character, name, stock) for name, stock in read.stocks.items()}
    if read.stocks and _has_these_stocks(character, merged["stocks"]):
        del merged["stocks"]  # or the journal would tell of a correction
    # A list of remedies or wards in an edit would take the place of the sheet's, so they are given one by one.
    merged.pop("remedies", None)
    merged.pop("wards", None)
    validate(EditCharacter, merged | {"do": "import"}).run(game)
    _add_holdings(game, character, read)


def _highest(old: dict[str, int], new: dict[str, int]) -> dict[str, int]:
    return old | {name: max(value, old.get(name, 0)) for name, value in new.items()}


def _refreshed(character: Character, name: str, new: StockFields) -> dict[str, Any]:
    """The file's stock, with what was spent in play. A higher maximum brings its new uses with it."""
    fields = new.model_dump(exclude_unset=True)
    old = character.stocks.get(stocks.spelling(character, name) or "")
    if not old:
        return fields
    if new.max is None:
        fields["left"] = old.left
    elif old.max is None:
        fields["left"] = min(new.max, old.left)
    else:
        fields["left"] = min(new.max, old.left + max(0, new.max - old.max))
    return fields


def _has_these_stocks(character: Character, wanted: dict[str, Any]) -> bool:
    for name, fields in wanted.items():
        old = character.stocks.get(stocks.spelling(character, name) or "")
        if not old or not isinstance(fields, dict):
            return False
        if any(getattr(old, field, None) != value for field, value in fields.items()):
            return False
    return True


def _add_holdings(game: Game, character: Character, holdings: Holdings) -> None:
    """The journal has one line for the whole sheet, from the edit."""
    told = len(game.events)
    for held in holdings.remedies or ():
        held.put(game, character)
    if holdings.wards:
        own = character.wards
        Holdings(wards=holdings.wards).put(game, character)

        character.wards = own + [ward for ward in character.wards if ward not in own]
    del game.events[told:]
