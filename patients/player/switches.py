"""The switches on the GM's page of players. Each is a command, and so can be undone."""

from typing import Any, NamedTuple

from patients.page_parts.fragments import values
from rules.game import Game
from rules.settings import Settings
from rules.state import Case, Character

_CHOICES = {
    "party_health": {"word": "A word", "numbers": "Numbers", "nothing": "Nothing"},
    "player_actions": {"ask": "Asks me", "allow": "Runs at once"},
    "player_entries": {"ask": "Ask me", "allow": "Count at once", "no": "Are mine to enter"},
}
_SECRECY = {"Nothing": (True, False), "Symptoms": (False, False), "Everything": (False, True)}  # hidden, revealed


class Switch(NamedTuple):
    label: str
    is_on: bool
    command: str


def seat(character: Character, opened: bool | None) -> dict[str, Any]:
    """`opened` is None if they have no link."""
    own_dice = _flag("Rolls own dice", character, "own_dice")
    return {"number": character.number, "name": character.name, "opened": opened, "own_dice": own_dice}


def npc(character: Character) -> Switch:
    return _flag(character.name, character, "shown")


def case(game: Game, patient: Character, running: Case) -> dict[str, Any]:
    ailment = game.ailment(running).name
    edit = {"do": "edit_case", "patient": patient.name, "ailment": ailment}
    now = (running.hidden and not running.revealed, running.revealed)
    switches = []
    for label, (hidden, revealed) in _SECRECY.items():
        switches.append(
            Switch(label, (hidden, revealed) == now, values(edit | {"hidden": hidden, "revealed": revealed}))
        )
    return {
        "number": running.number,
        "patient": patient.name,
        "ailment": ailment,
        "onset": running.onset,
        "known_to": _names(game, [*running.diagnosed_by, *running.told]),
        "mistaken_by": _names(game, [mistake.who for mistake in running.mistakes]),
        "switches": switches,
    }


def _names(game: Game, numbers: list[int]) -> list[str]:
    characters = filter(None, map(game.cast.get, dict.fromkeys(numbers)))
    return [character.name for character in characters]


def settings(game: Game) -> list[dict[str, Any]]:
    """The settings that are about players, each as a row of switches."""
    rows = []
    for name, labels in _CHOICES.items():
        switches = [_choice(game, name, value, label) for value, label in labels.items()]
        rows.append({"name": name, "about": Settings.model_fields[name], "switches": switches})
    return rows


def _choice(game: Game, name: str, value: str, label: str) -> Switch:
    command = {"do": "change_settings", "settings": {name: value}}
    return Switch(label, getattr(game.settings, name) == value, values(command))


def _flag(label: str, character: Character, field: str) -> Switch:
    is_on = getattr(character, field)
    return Switch(label, is_on, values({"do": "edit_character", "name": character.name, field: not is_on}))
