"""Spotting that a file's character is already at the table under another name, as after a rename.

Nothing keeps the name that a file gave, so they are known by the numbers on their sheet.
"""

from typing import Any

from ailments.importers.reading import Entry
from ailments.importing.drafts import Preview
from rules.game import Game
from rules.sheet import SheetRules
from rules.state import Character
from rules.values.names import name_key

CHANGED_IN_PLAY = ("sup", "exhaustion", "temp_health")


def lookalikes(preview: Preview, game: Game) -> dict[int, str]:
    """The name of whoever has a draft's very numbers, by the draft's number. Nobody is given for two drafts."""
    sheet = game.rules.sheet
    drafts = [draft for draft in preview.drafts if draft.is_character]
    named = {name_key(draft.name) for draft in drafts}
    by_max_health: dict[int, list[Character]] = {}
    for character in game.cast.principals():
        if not character.foe and name_key(character.name) not in named:
            by_max_health.setdefault(character.max_health, []).append(character)

    found = {}
    for draft in drafts:
        numbers = _lasting_numbers(draft.entry, sheet)
        candidates = by_max_health.get(numbers.get("max_health", 0), [])
        if not candidates:
            continue
        namesake = game.cast.find(draft.name)
        if namesake and _has(namesake, numbers, sheet):
            continue
        for character in candidates:
            if character.npc == bool(draft.entry.fields.get("npc")) and _has(character, numbers, sheet):
                found[draft.number] = character.name
                candidates.remove(character)
                break
    return found


def _lasting_numbers(entry: Entry, sheet: SheetRules) -> dict[str, Any]:
    """Those that the file gives and play doesn't change, by field."""
    passed_over = (*CHANGED_IN_PLAY, *entry.current, *entry.assumed)
    numbers = {}
    for name in sheet:
        value = entry.fields.get(name)
        if type(value) is int and name not in passed_over:
            numbers[name] = value
    return numbers


def _has(character: Character, numbers: dict[str, Any], sheet: SheetRules) -> bool:
    return all(sheet.value(character, name) == number for name, number in numbers.items())
