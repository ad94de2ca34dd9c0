"""Whole lines that a GM says aloud: "dead", "full", "no fire", "fast healing 2", an ailment's name."""

import re

from patients.row_field import damage_types, endings
from patients.row_field.phrase import Meaning, query
from patients.row_field.row import Reading, Row
from patients.row_field.scanning import keyboard_signs
from patients.wording import words
from rules.body.conditions import CONCENTRATING
from rules.refusal import invalid

USUAL_FAST_HEALING = "1 minute"

_STATUSES = {
    **dict.fromkeys(("dead", "dies", "died", "kill", "killed"), "dead"),
    **dict.fromkeys(("stable", "stabilize", "stabilise", "stabilized", "stabilised"), "stable"),
    **dict.fromkeys(("alive", "revive", "revived", "comes round"), "alive"),
    "dying": "dying",
}
_BENCHED = {"bench": True, "benched": True, "unbench": False, "not benched": False, "back in play": False}
# What is said in place of "no longer prone" and the like.
_CONDITION_ENDED_BY = {
    r"(?:stands?|gets?) up|stands?": "prone",
    r"(?:(?:end|stop|drop|lose|break)s?|lost|no) concentration|concentration (?:ends|lost|broken)": CONCENTRATING,
}
_RESTS = ("rest", "rests", "short rest", "long rest")
_ON_SAVES = re.compile(r"(?P<what>[-+][0-9]{1,2}|advantage|disadvantage) (?:to|on) (?:all )?saves(?: for (?P<for>.+))?")
_DYING = re.compile(r"dying ?([0-9]{1,2})")
_FULL = re.compile(r"[=+]? ?(?:(?:heal |back )(?:to )?)?(?:full|max)(?: hp| health| heal)?")
_FAST_HEALING = re.compile(r"fast heal(?:ing)? ([0-9]{1,4})(?: for (.+))?")
_ENDED_BEFORE = re.compile(r"(?:(?:no longer|no more|no|not|end|stop|remove|clear|[-=]?0) |- ?)(\D+)")
_ENDED_AFTER = re.compile(r"(\D+) (?:=?0|ends|ended|stops|stopped|off|out|over|gone|removed)")
_EXPOSED = re.compile(r"(?:exposed? (?:to )?|(?P<infect>infect(?:ed)? (?:with )?|catches ))?(?P<name>.+)")


def read(text: str, row: Row) -> Reading | None:
    said = keyboard_signs(text).lower().rstrip(".!")
    return (
        _status(said, row)
        or _full_health(said, row)
        or _fast_healing(said, row)
        or _on_saves(said)
        or _ending(said, row)
        or _exposure(said, row)
    )


def _status(said: str, row: Row) -> Reading | None:
    status = _STATUSES.get(said)
    if status:
        return Reading({"do": "set_status", "status": status}, f"Set to {status}")
    if said in _RESTS:
        raise query(said, "tick those who rest, and press Rest.")
    if said in _BENCHED:
        says = "Bench, so that their timers stand still" if _BENCHED[said] else "Back in play"
        return Reading({"do": "bench", "benched": _BENCHED[said]}, says)
    found = _DYING.fullmatch(said)
    if found and row.game.rules.dying.has_value:
        fields = {"do": "set_status", "status": "dying", "dying": int(found[1])}
        return Reading(fields, f"Set to Dying {found[1]}")
    return None


def _full_health(said: str, row: Row) -> Reading | None:
    if not _FULL.fullmatch(said):
        return None
    says = f"Set {row.game.rules.sheet.health_word} to its maximum"
    return Reading({"do": "set_health", "health": row.character.full_health}, says)


def _fast_healing(said: str, row: Row) -> Reading | None:
    found = _FAST_HEALING.fullmatch(said)
    if not found:
        return None
    rules = row.game.rules
    if "fast_healing" not in rules.conditions.effects:
        raise invalid(f"The {rules.label} rule set has no fast healing. Type +{found[1]} each round.")
    value, duration = int(found[1]), found[2] or USUAL_FAST_HEALING
    fields = {"do": "add_effect", "effect": "fast_healing", "value": value, "duration": duration}
    return Reading(fields, f"Fast healing {value} for {duration}")


def _on_saves(said: str) -> Reading | None:
    found = _ON_SAVES.fullmatch(said)
    if not found:
        return None
    if not found["for"]:
        raise query(said, "say how long it lasts, as in for 1 hour.")
    levels = {"advantage": 1, "disadvantage": -1}.get(found["what"])
    duration = endings.length(found["for"])
    fields = {"do": "add_effect", "effect": "save_advantage", "value": levels, "duration": duration}
    if not levels:
        fields |= {"effect": "save_bonus", "value": int(found["what"])}
    return Reading(fields, f"{found['what'].capitalize()} on saves for {duration}")


def _ending(said: str, row: Row) -> Reading | None:
    for saying, condition in _CONDITION_ENDED_BY.items():
        if re.fullmatch(saying, said):
            return _end_of(condition)
    found = _ENDED_BEFORE.fullmatch(said) or _ENDED_AFTER.fullmatch(said)
    if not found:
        return None
    what = re.sub(r"\b(?:persistent|pers|ongoing|damage|dmg|on)\b", "", found[1])
    match row.vocabulary.meaning(found[1]), row.vocabulary.meaning(what):
        case (Meaning("ailment", name), _):
            return Reading({"do": "end_case", "ailment": name}, f"End {name}")
        case (Meaning("injury", name), _):
            return Reading({"do": "end_injury", "injury": name}, f"End {name}")
        case (Meaning("condition", name), _):
            return _end_of(name)
        case (_, Meaning("type", name) | Meaning("mark", "bleed" as name)):
            name = damage_types.in_this_game(name, row)
            says = f"End {words.bleed(name, '').strip().lower()}"
            return Reading({"do": "end_bleed", "type": name}, says)
    return None


def _end_of(condition: str) -> Reading:
    return Reading({"do": "set_condition", "condition": condition, "value": 0}, f"End {condition}")


def _exposure(said: str, row: Row) -> Reading | None:
    found = _EXPOSED.fullmatch(said)
    if not found:
        return None
    meaning = row.vocabulary.meaning(found["name"])
    if not meaning or meaning.kind != "ailment":
        return None
    if found["infect"]:
        says = f"Infect with {meaning.name}, with no roll"
        return Reading({"do": "infect", "ailment": meaning.name}, says, is_played=False)
    return Reading({"do": "expose", "ailment": meaning.name}, f"Expose to {meaning.name}", is_played=False)
