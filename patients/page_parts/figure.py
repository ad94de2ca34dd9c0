"""A figure of the body, with injuries and scars marked where they are. The sheet and the phone both show it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rules.game import Game
from rules.settings import Settings
from rules.state import Character
from rules.time import calendar

Spot = tuple[int, int]  # across from the figure's middle, and down from its top

# Where marks go on each part, in the order in which they are used up.
_SPOTS: dict[str, list[Spot]] = {
    "head": [(5, 14), (6, 29)],
    "torso": [(9, 68), (7, 98), (8, 83), (10, 114), (8, 54)],
    "arm": [(33, 103), (25, 72), (39, 121), (29, 88), (22, 58)],
    "leg": [(11, 148), (11, 194), (11, 172), (12, 132), (11, 216)],
}
# An injury whose name is more exact than its part is marked there.
_NAMED_SPOTS: dict[str, dict[str, Spot]] = {
    "head": {"eye": (5, 20), "ear": (12, 22), "nose": (0, 24), "jaw": (5, 33), "throat": (0, 43), "neck": (0, 43)},
    "torso": {"collarbone": (11, 53), "ribs": (10, 80), "belly": (0, 103), "gut": (0, 103), "hip": (14, 120)},
    "arm": {"shoulder": (22, 57), "elbow": (29, 89), "wrist": (39, 121), "hand": (42, 134), "fingers": (43, 140)},
    "leg": {"thigh": (11, 148), "knee": (11, 172), "shin": (11, 196), "ankle": (11, 217), "foot": (14, 227)},
}
_MIDDLE = 60


@dataclass(frozen=True, slots=True)
class Mark:
    kind: str  # "light", "grave", "dressed" or "scar"
    name: str
    note: str  # where it is and how it fares, such as "arm, not dressed"
    x: int
    y: int
    description: str = ""


def marks_of(game: Game, character: Character) -> list[Mark]:
    return marks(injuries_of(game, character), scars_of(character), game.settings, game.time)


def injuries_of(game: Game, character: Character) -> dict[str, dict[str, Any]]:
    """By name. Nothing here is a secret from the party."""
    injuries = {}
    for borne in character.injuries:
        entry = game.library.injuries[borne.injury]
        injuries[entry.name] = {
            "part": entry.part,
            "grave": entry.grave,
            "dressed": borne.dressed,
            "mends_at": borne.mends_at,
            "description": entry.description,
        }
    return injuries


def scars_of(character: Character) -> list[tuple[str, str]]:
    """The words and the part of each."""
    return [(scar.text, scar.part) for scar in character.scars]


def marks(
    injuries: dict[str, dict[str, Any]], scars: Iterable[tuple[str, str]], settings: Settings, now: int
) -> list[Mark]:
    """Grave injuries come first, then light ones, then scars."""
    found = []
    # Scars choose their spots first, so that they stay put as injuries come and go.
    taken: list[Spot] = []
    for text, part in scars:
        found.append(Mark("scar", text, f"{part}, a scar", *_free_spot(text, part, taken)))
    for name, injury in injuries.items():
        kind, state = _kind_and_state(injury, settings, now)
        x, y = _free_spot(name, injury["part"], taken)
        found.append(Mark(kind, name, f"{injury['part']}, {state}", x, y, injury.get("description", "")))
    return sorted(found, key=lambda mark: ("grave", "dressed", "light", "scar").index(mark.kind))


def _kind_and_state(injury: dict[str, Any], settings: Settings, now: int) -> tuple[str, str]:
    if not injury["grave"]:
        return "light", "light"
    if not injury["dressed"]:
        return "grave", "not dressed"
    if injury["mends_at"] is None:
        return "dressed", "dressed, but won't mend by itself"
    if calendar.day_of(settings, injury["mends_at"]) == calendar.day_of(settings, now):
        return "dressed", "dressed, mends today"
    return "dressed", f"dressed, mends on {calendar.date(settings, injury['mends_at'])}"


def _free_spot(name: str, part: str, taken: list[Spot]) -> Spot:
    """The best place on the drawing that has no mark yet. The figure faces us, so its left is on our right."""
    words = re.findall(r"\w+", name.lower())
    sides = [1, -1]
    if "left" in words:
        sides = [1]
    elif "right" in words:
        sides = [-1]
    named = [spot for word, spot in _NAMED_SPOTS[part].items() if word in words]
    choices: list[Spot] = []
    for across, down in [*named, *_SPOTS[part]]:
        choices.extend((_MIDDLE + side * across, down) for side in sides)
    free = [spot for spot in choices if spot not in taken] or choices
    taken.append(free[0])
    return free[0]
