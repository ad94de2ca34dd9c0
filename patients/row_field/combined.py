"""A line that ends in conditions: "-7 prone", "prone and restrained", "-8 bite, sickened 2 for 1 minute"."""

from dataclasses import dataclass
from typing import Any

from patients.row_field import blows, scanning
from patients.row_field.phrase import Phrase, Word, query
from patients.row_field.row import Reading, Row
from patients.row_field.spellings import PLAIN_CONDITIONS
from patients.wording import words
from rules.refusal import Refusal
from rules.values.fields import listed


@dataclass(slots=True)
class _Given:
    word: Word
    value: int | None = None
    duration: str = ""


def read(text: str, row: Row) -> Reading | None:
    """None if the line is one change, or if its conditions have more to them than a value and a length."""
    try:
        phrase = scanning.scan(text, row.vocabulary)
    except Refusal:
        return None
    named = phrase.find("condition")
    if not named:
        return None
    opening, ending = _cut(phrase, named[0])
    given = _conditions(ending, row)
    if not given:
        return None
    _share_the_length(given)
    fields = {"conditions": [_fields(condition) for condition in given]}
    says = [_in_words(condition, row) for condition in given]
    if not opening and len(given) > 1:
        return Reading({"do": "set_conditions", **fields}, listed(says))

    if not _is_a_blow(opening, named[0]) or _lowers_it(opening, given, row):
        return None
    blow = blows.read(Phrase(phrase.text, opening), row)
    if "save" in blow.fields or "saved" in blow.fields:
        raise query(named[0].typed, "a save may or may not avoid this. Type the damage first, and then this alone.")
    return Reading(blow.fields | {"do": "damage_and_conditions", **fields}, f"{blow.says}, then {listed(says)}")


def _cut(phrase: Phrase, first_condition: Word) -> tuple[list[Word], list[Word]]:
    """The words of the blow, and those of the conditions. In "prone, -7" the blow comes last."""
    start = phrase.words.index(first_condition)
    if start == 0:
        for place, word in enumerate(phrase.words):
            if word.sign == "-" and not phrase.before(word):
                return phrase.words[place:], phrase.words[:place]
    return phrase.words[:start], phrase.words[start:]


def _conditions(ending: list[Word], row: Row) -> list[_Given]:
    """Nothing, unless these words are all conditions of the game, with their values and lengths."""
    # One that the GM made up may bring its own endings, as it was last given.
    made_up = {own.name for own in row.game.underway.own_conditions}.difference(PLAIN_CONDITIONS)
    given: list[_Given] = []
    for word in ending:
        if word.kind == "condition" and word.name not in made_up:
            given.append(_Given(word))
        elif not given:
            return []
        elif word.kind == "duration" and not given[-1].duration:
            given[-1].duration = word.name
        elif _is_its_value(word, given[-1], row):
            given[-1].value = int(word.name)
        elif word.kind != "and" and word.lower != "for":
            return []
    return given


def _is_its_value(word: Word, given: _Given, row: Row) -> bool:
    is_a_number = word.kind == "amount" and not word.sign and word.name.isdecimal() and int(word.name) > 0
    is_next_to_it = word.start <= given.word.end + 1
    return is_a_number and is_next_to_it and _has_values(given, row)


def _has_values(given: _Given, row: Row) -> bool:
    return row.game.rules.conditions.have_values and given.word.name not in PLAIN_CONDITIONS


def _share_the_length(given: list[_Given]) -> None:
    """ "Blinded and deafened for 1 minute" times both. A comma keeps a length to its own condition."""
    last = given[-1]
    together = [condition for condition in given[:-1] if condition.word.clause == last.word.clause]
    if not any(condition.duration for condition in together):
        for condition in together:
            condition.duration = last.duration


def _is_a_blow(opening: list[Word], condition: Word) -> bool:
    """It has a minus, or says that it is damage and stands apart: "takes 7, prone". "2 sickened" is neither."""
    for word in opening:
        is_another_change = word.kind in ("tally", "not", "condition") or word.name in ("bleed", "persistent", "+")
        if is_another_change or word.kind == "healing" or word.sign in ("+", "="):
            return False
    if not any(word.kind == "amount" for word in opening):
        return False
    says_damage = any(word.kind in ("direction", "type") for word in opening)
    stands_apart = opening[-1].kind == "and" or opening[-1].clause != condition.clause
    return opening[0].sign == "-" or (says_damage and stands_apart)


def _lowers_it(opening: list[Word], given: list[_Given], row: Row) -> bool:
    """ "-2 sickened" lowers its value, and "-1 prone" ends it."""
    amount, first = opening[0], given[0]
    if len(opening) > 1 or amount.clause != first.word.clause or first.value:
        return False
    return amount.name == "1" or (amount.name.isdecimal() and _has_values(first, row))


def _fields(given: _Given) -> dict[str, Any]:
    fields: dict[str, Any] = {"condition": given.word.name, "value": given.value or 1}
    if given.duration:
        fields["duration"] = given.duration
    return fields


def _in_words(given: _Given, row: Row) -> str:
    says = words.condition(given.word.name, given.value or 1, row.game.rules.conditions.have_values)
    if given.duration:
        return f"{says} for {given.duration}"
    return says
