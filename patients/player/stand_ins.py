"""A healer and a patient made from the projection. Whatever the rules say of these holds no secret."""

from dataclasses import replace
from typing import Any

from patients.player import projection
from patients.player.knowledge import Knowledge
from rules.care.action import Visit
from rules.cast import Cast
from rules.state import Bleed, Character, Harm, Treatment


def visit(known: Knowledge, patient: Character) -> Visit:
    """The player's character with this patient, and no action chosen yet."""
    healer = _healer(known)
    game = replace(known.game, cast=Cast([healer]))
    return Visit(game, healer, [healer if patient is known.me else _patient(known, patient)], Treatment(""))


def _healer(known: Knowledge) -> Character:
    sheet = projection.sheet(known, known.me)
    bleeds = [Bleed(damage, 0, type) for type, damage in sheet["persistent"].items()]
    as_seen: dict[str, Any] = _as_seen(known, known.me, sheet) | {"bleeds": bleeds}
    return replace(known.me, **as_seen, conditions=sheet["conditions"], effects=[], sup=sheet["stock"])


def _patient(known: Knowledge, patient: Character) -> Character:
    """Someone whose state the player can't see may need anything."""
    sheet = projection.sheet(known, patient)
    status = sheet.get("status", "dying")
    return Character(patient.number, patient.name, status=status, wound_penalties=1, **_as_seen(known, patient, sheet))


def _as_seen(known: Knowledge, character: Character, sheet: projection.Fields) -> dict[str, Any]:
    maybe = 0 if sheet.get("word") == "unhurt" else 1
    return {
        "max_health": sheet.get("max_health", 1) + 2,
        "wound_damage": sheet.get("wound_damage", maybe),
        "ailment_damage": sheet.get("ailment_damage", maybe),
        "bleeds": [Bleed(sheet["bleeding"], 0)] if sheet["bleeding"] else [],
        "died_of": Harm("", known.game.time) if sheet.get("status") == "dead" else None,
        "cases": known.known_cases(character),
        "cooldowns": [held for held in known.cooldowns(character) if held.case in (None, *known.case_numbers)],
    }
