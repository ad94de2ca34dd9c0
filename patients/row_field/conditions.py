"""A condition with what ends it: "raging for 1 minute", "paralyzed dc 15 wis save ends", "blessed +1d4 by Mira"."""

import re
from typing import Any

from django.utils.text import capfirst

from patients.row_field import causes, endings, names, near_misses
from patients.row_field.endings import Endings
from patients.row_field.phrase import Suggestion, did_you_mean, query
from patients.row_field.row import Reading, Row
from patients.row_field.scanning import keyboard_signs
from patients.row_field.spellings import ARTICLES, PLAIN_CONDITIONS
from patients.wording import words
from rules.body.conditions import CONCENTRATING
from rules.underway import OwnCondition

_CONCENTRATING = re.compile(r"(?:concentrating|concentrates|concentration|conc)(?: on |: ?)(.+)", re.IGNORECASE)
_NAME_AND_VALUE = re.compile(r"(?P<new>new (?:condition:? )?)?(?P<name>[^\W\d][^\d+=]*?)(?: ?(?P<value>[0-9]{1,2}))?")
_LONGEST_NEW_NAME = 3  # in words


def read(text: str, row: Row) -> Reading | None:
    text = keyboard_signs(text).rstrip(".")
    if not text[:1].isalpha():
        return None
    spell = _CONCENTRATING.fullmatch(text)
    if spell:
        return _concentrating(spell[1], row)

    said = endings.cut_off(text)
    found = _NAME_AND_VALUE.fullmatch(said.rest.lower())
    if not found:
        return None
    value = int(found["value"] or 1)
    known = _known(found["name"], row)
    if not known and not (found["new"] or _may_be_new(found["name"], said, found["value"], row)):
        return None
    name = known or found["name"]
    own = _remembered(name, row)
    if known and not said.are_given and not own:
        return None  # `changes` reads a plain condition, with its value or its rise and fall
    if not value:
        return Reading({"do": "set_condition", "condition": name, "value": 0}, f"End {name}")
    if value > 1 and known and not own and (name in PLAIN_CONDITIONS or not row.game.rules.conditions.have_values):
        raise query(found["name"], "this has no value. For how long it lasts, type for 2 rounds.")

    fields = {"do": "set_condition", "condition": name, "value": value}
    if own and not said.are_given:
        return _as_last_time(fields, own, row)
    reading = _with_endings(fields, said, row)
    if not known and not found["new"]:
        message = f"“{capfirst(name)}” is not a condition here yet. Press Enter again to add it."
        raise Suggestion(message, f"new {text}")
    if not known:
        return reading._replace(says=f"{reading.says}. Enter adds this new condition")
    return reading


def _known(typed: str, row: Row) -> str | None:
    meaning = row.vocabulary.meaning(typed) or row.vocabulary.by_its_start(typed)
    if meaning and meaning.kind == "condition":
        return meaning.name
    return None


def _remembered(name: str, row: Row) -> OwnCondition | None:
    """How a condition of the GM's own was last given. One that published games name has no such memory."""
    if name in PLAIN_CONDITIONS:
        return None
    for own in row.game.underway.own_conditions:
        if own.name == name:
            return own
    return None


def _may_be_new(name: str, said: Endings, value: str | None, row: Row) -> bool:
    """Whether unknown words are offered as a new condition. A slip of the finger is queried elsewhere."""
    spelt = names.words_of(name)
    if not 1 <= len(spelt) <= _LONGEST_NEW_NAME or spelt[0] in ARTICLES:
        return False
    whole = row.vocabulary.meaning(name)
    if whole and whole.kind not in ("plain", "elsewhere"):
        return False
    meant = near_misses.of_the_game(name, row.vocabulary)
    if said.are_given and meant and row.vocabulary.meanings[meant].kind == "condition":
        raise did_you_mean(name, meant, row.text, "For a new condition, put “new” before it.")
    if said.has_an_ending:
        if "and" in spelt and any(_known(word, row) for word in spelt if word != "and"):
            raise query(name, "type each of these on a line of its own, with what ends it.")
        return True
    # With nothing to mark it as a condition, "goblin 7" is more likely a blow, and "hexed" a condition.
    if value or meant or causes.poisons_like(name, row) or any(row.vocabulary.meaning(word) for word in spelt):
        return False
    return not whole


def _with_endings(fields: dict[str, Any], said: Endings, row: Row) -> Reading:
    has_values = row.game.rules.conditions.have_values or fields["value"] > 1
    name = words.condition(fields["condition"], fields["value"], has_values)
    given, told = endings.read(said, row)
    if told and told[0].startswith(("for ", "until ")):
        name += f" {told.pop(0)}"
    return Reading(fields | given, ", ".join([name, *told]), is_played="save" not in given)


def _as_last_time(fields: dict[str, Any], own: OwnCondition, row: Row) -> Reading:
    """Whose turn ends it and who holds it differ each time, so those are offered to be filled in."""
    pieces = _typed_again(own, fields["value"])
    fight = row.game.underway.fight
    if fight:
        who = fight.current.name
    else:
        who = row.character.name
    personal = []
    if own.until and fight:
        personal.append(f"until {own.until} of {who}'s next turn")
    if own.held:
        personal.append(f"held by {who}")
    text = " ".join([*pieces, *personal])
    if personal:
        raise Suggestion(f"Last time it was like this: {text}. Press Enter, and check the name.", text, who)
    reading = _with_endings(fields, endings.cut_off(text), row)
    if len(reading.fields) > len(fields):
        return reading._replace(says=f"{reading.says}, as last time")
    return reading


def _typed_again(own: OwnCondition, value: int) -> list[str]:
    """Its name and the clauses that name nobody, as a GM would type them."""
    pieces = [own.name]
    if value > 1:
        pieces.append(str(value))
    if own.save_bonus.startswith(("+", "-")):
        pieces.append(f"{own.save_bonus} to saves")
    elif own.save_bonus:
        pieces.append(f"+{own.save_bonus} to saves")
    if own.duration:
        pieces.append(f"for {own.duration}")
    # One line has one DC, so where a save both avoids and ends it, they share that.
    save = own.save_ends or own.save
    if save:
        pieces.append(f"dc {save[0]} {save[1]}")
    if own.save:
        pieces.append("negates")
    if own.save_ends:
        pieces.append("save ends")
    return pieces


def _concentrating(typed: str, row: Row) -> Reading:
    said = endings.cut_off(typed)
    given, told = endings.read(said, row)
    if not row.game.rules.conditions.can_be_held:
        # Without the rule it is a reminder like any other.
        fields = {"do": "set_condition", "condition": f"{CONCENTRATING} on {said.rest.lower()}"}
    else:
        fields = {"do": "set_condition", "condition": CONCENTRATING, "on": said.rest}
    return Reading(fields | given, " ".join([f"Concentrating on {said.rest}", *told]))
