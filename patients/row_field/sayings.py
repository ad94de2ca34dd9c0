"""Whole lines that a GM says aloud: "dead", "full", "no fire", "fast healing 2", or an ailment's name."""

import re

from patients.row_field.phrase import Reading
from patients.row_field.vocabulary import Meaning, Vocabulary
from patients.wording import words
from rules.game import Game
from rules.refusal import invalid
from rules.state import Character

USUAL_FAST_HEALING = "1 minute"

_STATUSES = {"dead": "dead", "dies": "dead", "stable": "stable", "dying": "dying"}
_FULL = re.compile(r"[=+]? ?(?:heal (?:to )?)?(?:full|max)(?: hp| health| heal)?")
_DYING = re.compile(r"dying ([0-9]{1,2})")
_FAST_HEALING = re.compile(r"fast heal(?:ing)? ([0-9]{1,4})(?: for (.+))?")
_ENDING = re.compile(r"(?:no longer|no|not|end|stop|[-=]?0) (?P<after>.+)|(?P<before>.+) (?:=?0|ends|off|out)")


def read(text: str, game: Game, character: Character, vocabulary: Vocabulary) -> Reading | None:
    said = text.lower().rstrip(".")
    if status := _STATUSES.get(said):
        return Reading({"do": "set_status", "status": status}, f"Set to {status}")
    if (found := _DYING.fullmatch(said)) and game.rules.dying.has_value:
        return Reading({"do": "set_status", "status": "dying", "dying": int(found[1])}, f"Set to Dying {found[1]}")
    if _FULL.fullmatch(said):
        title = f"Set {game.rules.sheet.health_word} to its maximum"
        return Reading({"do": "set_health", "health": character.full_health}, title)
    if found := _FAST_HEALING.fullmatch(said):
        return _fast_healing(game, int(found[1]), found[2] or USUAL_FAST_HEALING)
    if found := _ENDING.fullmatch(said):
        return _ending(found["after"] or found["before"], vocabulary)
    if (meaning := vocabulary.meanings.get(said)) and meaning.kind == "ailment":
        return Reading({"do": "expose", "ailment": meaning.name}, f"Expose to {meaning.name}", is_played=False)
    return None


def _fast_healing(game: Game, value: int, duration: str) -> Reading:
    if "fast_healing" not in game.rules.conditions.effects:
        raise invalid(f"The {game.rules.label} rule set has no fast healing.")
    fields = {"do": "add_effect", "effect": "fast_healing", "value": value, "duration": duration}
    return Reading(fields, f"Fast healing {value} for {duration}")


def _ending(what: str, vocabulary: Vocabulary) -> Reading | None:
    spare = (Meaning("mark", "persistent"), Meaning("direction", "-"))
    named = [word.meaning for word in vocabulary.read(what.split()) if word.meaning not in spare]
    if len(named) != 1 or not (meaning := named[0]):
        return None
    if meaning.kind == "type" or meaning == Meaning("mark", "bleed"):
        return Reading(
            {"do": "end_bleed", "type": meaning.name}, f"End {words.bleed(meaning.name, '').strip().lower()}"
        )
    if meaning.kind == "condition":
        return Reading({"do": "set_condition", "condition": meaning.name, "value": 0}, f"End {meaning.name}")
    if meaning.kind == "ailment":
        return Reading({"do": "end_case", "ailment": meaning.name}, f"End {meaning.name}")
    return None
