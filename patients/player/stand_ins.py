"""A healer and a patient made from the projection. Whatever the rules say of these holds no secret."""

from dataclasses import replace
from typing import Any

from patients.player import projection
from patients.player.knowledge import Knowledge
from rules.care.visit import Visit
from rules.cast import Cast
from rules.library import Library
from rules.state import Bleed, Character, Harm, Treatment


def visit(known: Knowledge, patient: Character) -> Visit:
    """The player's character with this patient, and no action chosen yet."""
    healer = _healer(known)
    game = replace(known.game, cast=Cast([healer]), library=_library(known, patient))
    if patient is known.me:
        return Visit(game, healer, [healer], Treatment(""))
    return Visit(game, healer, [_patient(known, patient)], Treatment(""))


def _library(known: Knowledge, patient: Character) -> Library:
    """The patient's entries, without what the rules might say of them and the player may not read."""
    library = known.game.library
    ailments = dict(library.ailments)
    for number in filter(None, map(known.belief, patient.cases)):
        # In a mystery, only a clue tells what a treatment needs (M1).
        if ailments[number].needs != ailments[number].needs_as_told:
            ailments[number] = ailments[number].model_copy(update={"needs": None})
    injuries = dict(library.injuries)
    for borne in patient.injuries:
        injury = injuries[borne.injury]
        if injury.festers and injury.festers not in known.ailment_names:
            injuries[borne.injury] = injury.model_copy(update={"festers": "festering"})
    return replace(library, ailments=ailments, injuries=injuries)


def _healer(known: Knowledge) -> Character:
    me = known.me
    sheet = projection.sheet(known, me)
    fields = _as_seen(known, me, sheet)
    fields["bleeds"] = [Bleed(damage, 0, damage_type) for damage_type, damage in sheet["persistent"].items()]
    return replace(me, **fields, conditions=sheet["conditions"], sup=sheet["stock"], effects=[], exposures=[])


def _patient(known: Knowledge, patient: Character) -> Character:
    """Someone whose state the player can't see may need anything."""
    sheet = projection.sheet(known, patient)
    status = sheet.get("status", "dying")
    return Character(patient.number, patient.name, status=status, wound_penalties=1, **_as_seen(known, patient, sheet))


def _as_seen(known: Knowledge, character: Character, sheet: projection.Fields) -> dict[str, Any]:
    """Where the kind of their damage isn't known, they have a point of each, with room for both."""
    perhaps = 0 if sheet.get("word") == "unhurt" else 1
    cooldowns = [held for held in known.cooldowns(character) if held.case is None or held.case in known.case_names]
    fields = {
        "max_health": sheet.get("max_health", 1) + 2,
        "wound_damage": sheet.get("wound_damage", perhaps),
        "ailment_damage": sheet.get("ailment_damage", perhaps),
        "injuries": character.injuries,
        "cases": known.known_cases(character),
        "past_cases": [],
        "cooldowns": cooldowns,
        "died_of": None,
    }
    if sheet["bleeding"]:
        fields["bleeds"] = [Bleed(sheet["bleeding"], 0)]
    if sheet.get("status") == "dead":
        fields["died_of"] = Harm("", known.game.time)
    return fields
