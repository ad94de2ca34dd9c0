"""What an update does to its namesake: both are put into words, field by field, and the words are compared."""

from dataclasses import asdict
from typing import Any, NamedTuple

from ailments.importers.reading import label
from ailments.importing import holdings
from ailments.importing.sheet_words import field_label, value_in_words
from rules.game import Game
from rules.library import as_fields
from rules.state import Character

NOTHING = "none"


class Difference(NamedTuple):
    label: str
    old: str
    new: str


def between(before: dict[str, str], after: dict[str, str]) -> list[Difference]:
    differences = []
    for name in before | after:
        old = before.get(name) or NOTHING
        new = after.get(name) or NOTHING
        if old != new:
            differences.append(Difference(name, old, new))
    return differences


def in_words(game: Game, thing: Any) -> dict[str, str]:
    """A character or a library entry, by the label of each field."""
    if isinstance(thing, Character):
        return _character_in_words(game, thing)
    return _fields_in_words(as_fields(thing), "")


def _character_in_words(game: Game, character: Character) -> dict[str, str]:
    sheet = game.rules.sheet
    values: dict[str, Any] = {"status": character.status, "health": character.health}
    values |= {name: sheet.value(character, name) for name in sheet.fields if name != "wound_damage"}
    values |= {"conditions": character.conditions, "wards": [asdict(ward) for ward in character.wards]}
    words = {field_label(name, sheet): value_in_words(name, value, sheet) for name, value in values.items()}
    return words | holdings.each_in_words(game, character)


def _fields_in_words(fields: dict[str, Any], prefix: str) -> dict[str, str]:
    """A part, such as a stage or a ward, has a line for each of its own fields."""
    words: dict[str, str] = {}
    for name, value in fields.items():
        if name in ("effect", "repeat", "ward", "check", "recipe"):
            words |= _fields_in_words(value or {}, f"{prefix}{name}.")
        elif name == "stages":
            for index, stage in enumerate(value):
                words |= _fields_in_words(stage, f"stages.{index}.")
        else:
            words[label(prefix + name)] = _plain(value)
    return words


def _plain(value: Any) -> str:
    if value is True:
        return "yes"
    if value is None or value is False:
        return ""
    if isinstance(value, dict):
        return ", ".join(f"{name} {_plain(part or None)}".strip() for name, part in value.items())
    if isinstance(value, list):
        return ", ".join(map(_plain, value))
    return str(value)
