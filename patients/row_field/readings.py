"""A typed line as one command. Each reading takes the words that it uses, and any that is left is refused."""

from collections.abc import Sequence
from typing import Any

from patients.row_field import blows, remedies, sayings, stocks, terms
from patients.row_field.phrase import Phrase, Reading, caused
from patients.row_field.terms import Term
from patients.row_field.vocabulary import PLAIN_CONDITIONS, Meaning, Vocabulary
from patients.wording import words
from rules import commands
from rules.commands.tallies import TALLIES
from rules.dice.expressions import Expression
from rules.game import Game
from rules.refusal import invalid
from rules.state import Character

_WHAT_DAMAGE = "Give the damage and its type, as in 1d6 bleed or 1d6 persistent fire."


def read(text: str, game: Game, character: Character, ticked: Sequence[Character] = ()) -> Reading:
    """If this character's row is one of several that are ticked, it is for all of them."""
    patients = list(ticked) if any(one is character for one in ticked) else [character]
    text, vocabulary = terms.tidied(text), Vocabulary(game, character)
    reading = (
        sayings.read(text, game, character, vocabulary)
        or remedies.read(text, game, character, patients, vocabulary)
        or stocks.read(text, game, character, vocabulary)
        or _with_an_amount(text, game, character, patients, vocabulary)
    )
    return reading._replace(fields=reading.fields | _whom(reading, patients))


def _whom(reading: Reading, patients: list[Character]) -> dict[str, Any]:
    known = commands.COMMANDS[reading.fields["do"]].model_fields
    if not patients[1:]:
        return {"patient" if "patient" in known else "character": patients[0].name}
    if "patients" not in known or reading.fields["do"] == "set_health":
        raise invalid(f"{reading.says}: this is for one at a time. Untick the other rows.")
    return {"patients": [one.name for one in patients]}


def _with_an_amount(
    text: str, game: Game, character: Character, patients: list[Character], vocabulary: Vocabulary
) -> Reading:
    text, saved = blows.without_saves(text, patients, vocabulary)
    line = terms.split(text)
    if line.opening and line.terms[1:]:
        raise terms.one_at_a_time()
    found = [_named_first(text, line, vocabulary)] if line.opening else line.terms
    phrases = [Phrase(one.sign, one.amount, list(vocabulary.read(_lone_a(one.words, vocabulary))), "") for one in found]
    phrases[-1].cause = line.cause
    if phrases[1:] or saved:
        reading = blows.blow(phrases, saved, len(patients), game, vocabulary)
    else:
        reading = _one_change(phrases[0], game, character, len(patients), vocabulary)
    if left := " ".join(filter(None, (phrases[-1].typed, phrases[-1].cause))):
        raise invalid(f"{reading.says}, but “{left[:40]}” is left over. Type one change at a time.")
    return reading


def _one_change(phrase: Phrase, game: Game, character: Character, patients: int, vocabulary: Vocabulary) -> Reading:
    if tally := phrase.take("tally"):
        return _tally(phrase, tally.name)
    if condition := phrase.take("condition"):
        return _condition(phrase, condition.name, game.rules.conditions.have_values)
    if bleed := phrase.take("mark", "bleed"):
        phrase.take("mark", "persistent")
        return _persistent(phrase, bleed, vocabulary)
    if phrase.take("mark", "persistent"):
        return _persistent(phrase, phrase.take("type"), vocabulary)
    if phrase.sign == "=":
        phrase.take("direction", "")
        title = f"Set {game.rules.sheet.health_word} to {phrase.amount}"
        return Reading({"do": "set_health", "health": phrase.number()}, title)
    if blows.heals(phrase, game):
        return blows.healing(phrase, game, character, vocabulary)
    return blows.blow([phrase], [], patients, game, vocabulary)


def _named_first(text: str, line: terms.Line, vocabulary: Vocabulary) -> Term:
    """Turns "sickened 2" into "=2 sickened", "exh +1" into "+1 exh", and "bleed 1d6" into "1d6 bleed"."""
    first, *others = vocabulary.read(line.opening)
    meaning = first.meaning or vocabulary.by_its_start(first.typed)
    if meaning and meaning.kind == "elsewhere":
        raise invalid(meaning.name)
    if meaning in (Meaning("mark", "bleed"), Meaning("mark", "persistent")) and not line.terms:
        raise invalid(_WHAT_DAMAGE)
    if not meaning or meaning.kind in ("remedy", "type") or not (line.terms or meaning.kind == "condition"):
        raise terms.unclear(text)
    if meaning == Meaning("direction", "") and not line.terms[0].sign:
        raise invalid(f"To set it, type ={line.terms[0].amount}.")
    term = line.terms[0] if line.terms else Term("", Expression(plus=1))
    is_set = meaning.kind in ("condition", "tally") and meaning.name != "temp_health"
    name = next(spelling for spelling, known in vocabulary.meanings.items() if known == meaning)
    following = [word.typed for word in others]
    if line.terms and any(not word.meaning for word in others):
        raise terms.unclear(text)
    return Term(term.sign or ("=" if is_set else ""), term.amount, [name, *following, *term.words])


def _lone_a(typed: list[str], vocabulary: Vocabulary) -> list[str]:
    """In "-3 a" it is ailment damage, and in "-3 a spear" an article."""
    if not typed or typed[0].lower() != "a":
        return typed
    following = list(vocabulary.read(typed[1:]))
    if all(word.typed == "!" for word in following):
        return ["ailment", *typed[1:]]
    if all(word.meaning and word.meaning.kind == "mark" for word in following):
        raise invalid("Is “a” short for ailment? Then join it to the number, as in -3a. If not, leave it out.")
    return typed


def _tally(phrase: Phrase, tally: str) -> Reading:
    what = TALLIES[tally]
    if tally == "temp_health":
        phrase.take("direction", "")
        if phrase.sign in ("+", ""):
            return Reading({"do": "give_temp_health", **phrase.points()}, f"{phrase.amount} {what}; the higher stays")
    fields, number = {"do": "change_tally", "tally": tally}, phrase.number()
    if phrase.sign == "=":
        return Reading(fields | {"to": number}, f"Set {what} to {number}")
    return Reading(fields | {"by": phrase.signed(what)}, f"{'Add' if phrase.sign == '+' else 'Take'} {number} {what}")


def _condition(phrase: Phrase, name: str, have_values: bool) -> Reading:
    number = phrase.number()
    if (name in PLAIN_CONDITIONS or not have_values) and number > 1:
        raise invalid(f"{name.capitalize()} has no value. Type “{name}” alone, and any damage apart.")
    if phrase.sign != "=":
        says = f"{'Raise' if phrase.sign == '+' else 'Lower'} {name} by {number}"
        return Reading({"do": "change_condition", "condition": name, "by": phrase.signed(name)}, says)
    fields = {"do": "set_condition", "condition": name, "value": number}
    if not number:
        return Reading(fields, f"End {name}")
    says = words.condition(name, number, have_values)
    if duration := phrase.take_after("for"):
        return Reading(fields | {"duration": duration}, f"{says} for {duration}")
    return Reading(fields, says)


def _persistent(phrase: Phrase, type: Meaning | None, vocabulary: Vocabulary) -> Reading:
    if not type or phrase.sign == "=":
        raise invalid(_WHAT_DAMAGE)
    phrase.take("direction", "-")
    fields: dict[str, Any] = {"do": "bleed", "damage": str(phrase.amount), "type": type.name}
    says = f"{words.bleed(type.name, str(phrase.amount))} each round"
    if dc := phrase.take_after("dc"):
        fields["dc"], says = dc, f"{says}, DC {dc}"
    return caused(fields, says, phrase.take_cause(vocabulary))
