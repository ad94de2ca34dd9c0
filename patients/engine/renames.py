"""The GM may rename what a command names while it waits for real dice. This keeps it aimed at the same things."""

from collections.abc import Callable
from dataclasses import fields as fields_of
from typing import Any

from rules.game import Game
from rules.values.names import name_key

# Free text, which may happen to be somebody's name.
_NOT_NAMES = ("do", "cause", "type", "condition", "note", "treat", "kind")


def names_in(game: Game, command: Any, roll_keys: list[str]) -> dict[int, str]:
    """The characters and library entries that a command or its rolls name, by their numbers, which never change."""
    mentioned = set()

    def note(text: str) -> str:
        mentioned.add(name_key(text))
        return text

    _with_each_name(command, note)
    for key in roll_keys:
        note(key.rpartition(":")[0])
    return {number: name for number, name in _names(game).items() if name_key(name) in mentioned}


def since(game: Game, names: dict[int, str]) -> dict[str, str]:
    """The present name of whatever has been renamed since `names_in`, by the key of its old name."""
    entries = _entry_names(game)
    renamed = {}
    for number, old_name in names.items():
        character = game.cast.get(number)
        name = character.name if character else entries.get(number, old_name)
        if name != old_name:
            renamed[name_key(old_name)] = name
    return renamed


def in_command(command: dict[str, Any], renamed: dict[str, str]) -> dict[str, Any]:
    followed = _with_each_name(command, lambda text: renamed.get(name_key(text), text))
    if "dice" in command:
        followed["dice"] = {in_roll_key(key, renamed): faces for key, faces in command["dice"].items()}
    return followed


def in_roll_key(key: str, renamed: dict[str, str]) -> str:
    """Such as "Bram:save"."""
    who, _, purpose = key.rpartition(":")
    return f"{renamed.get(name_key(who), who)}:{purpose}"


def _names(game: Game) -> dict[int, str]:
    names = _entry_names(game)
    for number, character in game.cast.at_hand.items():
        names[number] = character.name
    return names


def _entry_names(game: Game) -> dict[int, str]:
    names = {}
    for shelf in fields_of(game.library):
        for number, entry in getattr(game.library, shelf.name).items():
            names[number] = entry.name
    return names


def _with_each_name(value: Any, change: Callable[[str], str], keys_too: bool = False) -> Any:
    """A copy of a command's JSON, in which each text that could be a name is changed."""
    if isinstance(value, str):
        return change(value)
    if isinstance(value, list):
        return [_with_each_name(item, change) for item in value]
    if not isinstance(value, dict):
        return value
    changed = {}
    for key, item in value.items():
        if keys_too:
            changed[change(key)] = item
        elif key in _NOT_NAMES:
            changed[key] = item
        else:
            changed[key] = _with_each_name(item, change, keys_too=key in ("hit_dice", "initiative"))
    return changed
