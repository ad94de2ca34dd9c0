"""A typed line as one command. Each reading takes the words that it uses, and any that is left is refused."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from patients.gm.row_field import terms
from patients.gm.row_field.terms import Term
from patients.gm.row_field.vocabulary import PLAIN_CONDITIONS, Kind, Meaning, Vocabulary, Word
from patients.journal import words
from rules.commands.tallies import TALLIES
from rules.dice.expressions import Expression
from rules.game import Game
from rules.refusal import invalid
from rules.state import Character

_CRITICAL_CAUSE = re.compile(r"^(?:a )?crit(?:ical)?(?: hit)?$|[ ,]+crit(?:ical)?(?: hit)?$|!$", re.IGNORECASE)


class Reading(NamedTuple):
    fields: dict[str, Any]
    says: str


@dataclass(slots=True)
class Phrase:
    """One amount, with the words that no reading has taken yet."""

    sign: str
    amount: Expression
    words: list[Word]
    cause: str

    def take(self, kind: Kind, name: str | None = None) -> Meaning | None:
        """Removes the first word of a kind, and any that means the same."""
        meanings = (word.meaning for word in self.words if word.meaning)
        found = next((one for one in meanings if one.kind == kind and name in (None, one.name)), None)
        if found:
            self.words = [word for word in self.words if word.meaning != found]
        return found

    def take_after(self, keyword: str) -> str:
        """Removes a plain word such as "for", and gives what follows it."""
        plain = [word.typed.lower() for word in self.words]
        if keyword not in plain[:-1]:
            return ""
        at = plain.index(keyword)
        self.words, following = self.words[:at], plain[at + 1 :]
        return " ".join(following)

    def take_cause(self, vocabulary: Vocabulary) -> str:
        """The words that are left, if none is the game's."""
        typed = " ".join(word.typed for word in self.words)
        for word in self.words:
            if word.meaning and word.meaning.kind not in ("direction", "remedy"):
                raise invalid(f"{_misplaced(word)} If it is the cause, type “from {typed[:40]}”.")
        first = self.words[0] if self.words else None
        if first and (first.typed.isdecimal() or first.typed.lower() == "and"):
            raise terms.one_at_a_time()
        if first and not first.meaning and first.typed.lower() not in ("a", "an", "the"):
            vocabulary.doubt(first.typed)
        cause, self.words, self.cause = " from ".join(filter(None, (typed, self.cause))), [], ""
        return cause

    def number(self) -> int:
        if self.amount.dice:
            raise invalid("This takes a number, not dice.")
        return self.amount.plus

    def points(self) -> dict[str, Any]:
        return {"roll": str(self.amount)} if self.amount.dice else {"amount": self.amount.plus}


def read(text: str, game: Game, character: Character) -> Reading:
    vocabulary, line = Vocabulary(game, character), terms.split(text)
    if len(line.terms) > 1:
        raise terms.one_at_a_time()
    term = _named_first(text, line, vocabulary) if line.opening else line.terms[0]
    phrase = Phrase(term.sign, term.amount, list(vocabulary.read(_lone_a(term.words, vocabulary))), line.cause)
    if tally := phrase.take("tally"):
        reading = _tally(phrase, tally.name)
    elif condition := phrase.take("condition"):
        reading = _condition(phrase, condition.name)
    elif bleed := phrase.take("mark", "bleed"):
        phrase.take("mark", "persistent")
        reading = _persistent(phrase, bleed, vocabulary)
    elif phrase.take("mark", "persistent"):
        reading = _persistent(phrase, phrase.take("type"), vocabulary)
    elif phrase.sign == "=":
        phrase.take("direction", "")
        reading = Reading({"do": "set_health", "health": phrase.number()}, f"Set health to {phrase.amount}")
    else:
        reading = _blow_or_healing(phrase, game, character, vocabulary)
    if left := [*(word.typed for word in phrase.words), *filter(None, [phrase.cause])]:
        raise invalid(f"{reading.says}, but “{' '.join(left)[:40]}” is left over. Type one change at a time.")
    return Reading(reading.fields | {"patient": character.name}, reading.says)


def _named_first(text: str, line: terms.Line, vocabulary: Vocabulary) -> Term:
    """Turns "sickened 2" into "=2 sickened", "exh +1" into "+1 exh", and "bleed 1d6" into "1d6 bleed"."""
    first, *others = vocabulary.read(line.opening)
    meaning = first.meaning or vocabulary.by_its_start(first.typed)
    if meaning and meaning.kind == "elsewhere":
        raise invalid(meaning.name)
    if (
        not meaning
        or meaning.kind in ("direction", "remedy", "type")
        or not (line.terms or meaning.kind == "condition")
    ):
        raise terms.unclear(text)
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
    return Reading(fields | {"by": _signed(phrase, what)}, f"{'Add' if phrase.sign == '+' else 'Take'} {number} {what}")


def _condition(phrase: Phrase, name: str) -> Reading:
    number = phrase.number()
    if name in PLAIN_CONDITIONS and number > 1:
        raise invalid(f"{name.capitalize()} has no value. Type “{name}” alone, and any damage apart.")
    if phrase.sign != "=":
        says = f"{'Raise' if phrase.sign == '+' else 'Lower'} {name} by {number}"
        return Reading({"do": "change_condition", "condition": name, "by": _signed(phrase, name)}, says)
    fields = {"do": "set_condition", "condition": name, "value": number}
    if not number:
        return Reading(fields, f"End {name}")
    if duration := phrase.take_after("for"):
        return Reading(fields | {"duration": duration}, f"{words.condition(name, number)} for {duration}")
    return Reading(fields, words.condition(name, number))


def _persistent(phrase: Phrase, type: Meaning | None, vocabulary: Vocabulary) -> Reading:
    if not type or phrase.sign == "=":
        raise invalid("Give the damage and its type, as in 1d6 bleed or 1d6 persistent fire.")
    phrase.take("direction", "-")
    fields: dict[str, Any] = {"do": "bleed", "damage": str(phrase.amount), "type": type.name}
    says = f"{words.bleed(type.name, str(phrase.amount))} each round"
    if dc := phrase.take_after("dc"):
        fields["dc"], says = dc, f"{says}, DC {dc}"
    return _caused(fields, says, phrase.take_cause(vocabulary))


def _blow_or_healing(phrase: Phrase, game: Game, character: Character, vocabulary: Vocabulary) -> Reading:
    heals = _heals(phrase)
    critical = not heals and _take_critical(phrase)
    ailment = phrase.take("mark", "ailment")
    if not ailment:
        phrase.take("mark", "wound")
    if all(word.meaning and word.meaning.kind == "direction" for word in phrase.words):
        phrase.words = []  # "-7 damage" names no cause, but "+8 healing potion" does
    cause = phrase.take_cause(vocabulary)
    if heals and not ailment and character.ailment_damage and not character.wound_damage:
        raise invalid(f"{character.name} has only ailment damage. To heal that, type +{phrase.amount}a.")
    fields = {"do": "heal" if heals else "damage", **phrase.points(), "kind": "ailment" if ailment else "wound"}
    damage = "ailment damage" if ailment and "ailment" in game.rules.wounds.kinds else "damage"
    says = f"Heal {phrase.amount} {damage}" if heals else f"{phrase.amount} {damage}"
    if critical:
        fields["critical"], says = True, f"{says}, a critical hit"
    return _caused(fields, says, cause)


def _take_critical(phrase: Phrase) -> bool:
    """It counts after the cause too: "-9 from an axe, crit"."""
    phrase.cause, after_the_cause = _CRITICAL_CAUSE.subn("", phrase.cause)
    return bool(phrase.take("mark", "critical") or after_the_cause)


def _heals(phrase: Phrase) -> bool:
    """The sign decides, and a word that says otherwise is refused."""
    opposite = Meaning("direction", "-" if phrase.sign == "+" else "+")
    against = [opposite] if phrase.sign == "+" else [opposite, Meaning("remedy", "")]
    if word := next((word for word in phrase.words if word.meaning in against), None):
        wanted = f"{opposite.name}{phrase.amount}"
        raise invalid(f"The sign and “{word.typed}” disagree. Did you mean {wanted}? Put “from” before a cause.")
    return phrase.sign == "+"


def _signed(phrase: Phrase, what: str) -> int:
    number = phrase.number()
    if not phrase.sign:
        raise invalid(f"Type +{number} to raise {what}, -{number} to lower it, or ={number} to set it.")
    return number if phrase.sign == "+" else -number


def _caused(fields: dict[str, Any], says: str, cause: str) -> Reading:
    return Reading(fields | {"cause": cause}, f"{says}, from “{cause}”") if cause else Reading(fields, says)


def _misplaced(word: Word) -> str:
    if word.meaning and word.meaning.kind == "elsewhere":
        return word.meaning.name
    if word.meaning and word.meaning.kind == "type":
        return f"Damage has no types here: leave out “{word.typed}”."
    return f"“{word.typed}” has no place in this change."
