"""An example of each command, made from the names of its fields, so that a new command needs none written."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from benchmarks import games, mature
from benchmarks.games import Command
from rules.commands import COMMANDS

FIELDS: dict[str, Any] = {
    "patient": mature.PATIENT,
    "character": mature.PATIENT,
    "characters": [mature.PATIENT],
    "healer": games.HEALER,
    "healers": [games.HEALER],
    "name": "Newcomer",
    "group": games.CROWD,
    "order": list(games.PARTY),
    "ailment": mature.VENOM,
    "remedy": mature.REMEDY,
    "stock": mature.REMEDY,
    "power": "Trauma Care",
    "injury": "Maimed hand",
    "foe": "Ghoul 1",
    "foes": ["Ghoul 1"],
    "tally": "exhaustion",
    "status": "stable",
    "effect": "save_bonus",
    "against": ["poison"],
    "patients": [mature.PATIENT],
    "conditions": [{"condition": "prone"}],
    "condition": "sickened",
    "damage": "1d4",
    "heals": "1d4",
    "cause": "a fall",
    "note": "A comet",
    "part": "arm",
    "treat": "stop_bleeding",
    "action": "diagnose",
    "to": "Wren",
    "settings": {"party_health": "numbers"},
    **dict.fromkeys(("by", "in", "duration", "died"), "1 hour"),
    **dict.fromkeys(("amount", "value", "count", "days", "left", "level", "levels", "clue"), 2),
    **dict.fromkeys(("max_health", "health", "dc"), 15),
}
# Each sets the table up for commands that those before it refuse.
SCENES: list[list[Command]] = [
    [],
    [
        {"do": "set_condition", "patient": mature.PATIENT, "condition": "sickened", "value": 2},
        {"do": "add_injury", "name": "Maimed hand", "part": "arm", "grave": True, "difficulty": 2},
        {"do": "injure", "patient": mature.PATIENT, "injury": "Maimed hand"},
        {"do": "diagnose", "healer": games.HEALER, "patient": mature.PATIENT, "bonus": 30},
        {"do": "nurse", "group": games.CROWD, "healers": [games.HEALER]},
        {"do": "schedule", "name": "Newcomer", "in": "9 days", "note": "A comet"},
    ],
    [
        {"do": "start_fight", "order": [*games.PARTY, "Ghoul"], "foes": [{"name": "Ghoul", "count": 3}]},
        {"do": "bleed", "patient": mature.PATIENT, "damage": "1d4"},
    ],
]
# A field's name may mean something else to another command.
OTHER_MEANINGS: list[dict[str, Any]] = [
    {"name": mature.PATIENT},
    {"name": mature.VENOM},
    {"name": mature.REMEDY},
    {"name": "Ghoul"},
    {"name": "Maimed hand"},
    {"ailment": "Common Cold"},
    {"by": 1},
    {"group": "Pilgrims"},
]


# These take fields that their class doesn't list, or that depend on each other.
WRITTEN_OUT: dict[str, Command] = {
    "add_ailment": {"name": "Newcomer", "kind": "poison", "dc": 12, "effect": {"damage": "2d6"}},
    "add_remedy": {"name": "Newcomer", "heals": "1d4"},
    "add_creature": {"name": "Newcomer", "health": 9},
    "edit_creature": {"name": "Ghoul", "health": 9},
    "add_injury": {"name": "Newcomer", "part": "arm"},
    "give_ward": {"character": mature.PATIENT, "against": ["poison"], "bonus": 1},
    "hand_over": {"character": mature.PATIENT, "receiver": "Wren", "stock": mature.REMEDY},
    "prepare_fight": {"name": "Newcomer", "foes": [{"name": "Ghoul"}]},
    "remove_crowd": {"name": games.CROWD},
    "add_mystery": {"mystery": "ember-rot"},
    "operate": {"healer": games.HEALER, "patient": mature.PATIENT, "injury": "Maimed hand", "override": True},
}


def guesses(name: str) -> Iterator[Command]:
    """Commands of this name, the plainest first. The first that the game accepts is its example."""
    if name in WRITTEN_OUT:
        yield {"do": name} | WRITTEN_OUT[name]
    required, optional = [], []
    for field_name, field in COMMANDS[name].model_fields.items():
        field_name = field.alias or field_name
        if field_name in FIELDS:
            (required if field.is_required() else optional).append(field_name)
    for extra_count in range(3):
        for extras in combinations(optional, extra_count):
            plain = {"do": name} | {field: FIELDS[field] for field in (*required, *extras)}
            yield plain
            for meaning in OTHER_MEANINGS:
                if meaning.keys() <= plain.keys():
                    yield plain | meaning
