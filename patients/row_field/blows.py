"""Damage and healing: "-8 slashing -3 fire", "-21 wyvern", "-8d6 fire, Bram saves", "+8 cure wounds"."""

import re
from typing import Any

from patients.row_field import names, terms
from patients.row_field.phrase import ARTICLES, Phrase, Reading, caused
from patients.row_field.vocabulary import Meaning, Vocabulary
from rules.game import Game
from rules.refusal import invalid
from rules.state import Character
from rules.values.fields import listed

_CRITICAL_CAUSE = re.compile(r"^(?:a )?crit(?:ical)?(?: hit)?$|[ ,]+crit(?:ical)?(?: hit)?$|!$", re.IGNORECASE)
_SAVES = re.compile(r"(?P<before>.+?),? (?:save[ds]?(?: for half)?|half|halved)(?::? (?P<after>.+))?", re.IGNORECASE)
_LONGEST_NAME = 6  # in words


def without_saves(text: str, patients: list[Character], vocabulary: Vocabulary) -> tuple[str, list[str]]:
    """Takes off "Bram and Ana save" or "half Bram Ana". With no name, everyone saved."""
    if not (typed := _SAVES.fullmatch(text)):
        return text, []
    everyone = [one.name for one in patients]
    if typed["after"]:
        if saved := _people(typed["after"].split(), everyone):
            return typed["before"], saved
        if " from " in text.lower():
            return text, []  # as in "-7 from a half orc"
        raise invalid(f"“{typed['after'][:40]}” is not clearly one of those who take it: {listed(everyone[:12])}.")
    words = typed["before"].split()
    for at in range(1, len(words)):
        is_the_games = words[at].lower().rstrip(",") in (*vocabulary.meanings, *ARTICLES, "and")
        if not is_the_games and (saved := _people(words[at:], everyone)):
            return " ".join(words[:at]).rstrip(","), saved
    if "," in typed["before"] or (patients[1:] and words[-1].lower() not in vocabulary.meanings and words[1:]):
        raise invalid(f"Who saved? Name them from those who take it: {listed(everyone[:12])}.")
    return typed["before"], everyone


def _people(words: list[str], everyone: list[str]) -> list[str]:
    """Each run of words must name one of them, or nobody is named."""
    words = [word for word in words if word.lower() not in ("and", "&", "for")]
    found: list[str] = []
    if [word.lower() for word in words] == ["all"]:
        return everyone
    while words:
        runs = ((size, " ".join(words[:size])) for size in range(min(len(words), _LONGEST_NAME), 0, -1))
        named = ((size, names.same(run, everyone) or names.begun(run, everyone)) for size, run in runs)
        size, one = next(((size, some) for size, some in named if len(some) == 1), (0, []))
        if not size:
            return []
        words, found = words[size:], [*found, *one]
    return list(dict.fromkeys(found))


def heals(phrase: Phrase, game: Game) -> bool:
    """The sign decides, and a word that says otherwise is refused. With no sign, the words decide."""
    meanings = [word.meaning for word in phrase.words]
    is_a_cure = bool(names.same(phrase.typed, (remedy.name for remedy in game.remedies.values() if remedy.restores)))
    says_healing = is_a_cure or Meaning("direction", "+") in meanings or Meaning("remedy", "") in meanings
    if (phrase.sign == "+" and Meaning("direction", "-") in meanings) or (phrase.sign == "-" and says_healing):
        wanted = f"{'-' if phrase.sign == '+' else '+'}{phrase.amount}"
        raise invalid(f"The sign and “{phrase.typed[:40]}” disagree. Did you mean {wanted}? Put “from” before a cause.")
    return phrase.sign == "+" or says_healing


def healing(phrase: Phrase, game: Game, character: Character, vocabulary: Vocabulary) -> Reading:
    kind = _kind(phrase)
    cause = _cause(phrase, vocabulary)
    if kind == "wound" and character.ailment_damage and not character.wound_damage:
        raise invalid(f"{character.name} has only ailment damage. To heal that, type +{phrase.amount}a.")
    return caused({"do": "heal", **phrase.points(), "kind": kind}, f"Heal {phrase.amount} {_damage(game, kind)}", cause)


def blow(phrases: list[Phrase], saved: list[str], patients: int, game: Game, vocabulary: Vocabulary) -> Reading:
    """Each phrase is one part of it. What marks the whole blow may stand after any."""
    whole = Phrase("-", phrases[-1].amount, [], phrases[-1].cause)
    types = [_type(phrase, vocabulary) for phrase in phrases]
    if phrases[0].sign == "=" or heals(phrases[0], game) or (phrases[1:] and not all(types)):
        raise terms.one_at_a_time()
    for phrase in phrases:
        if phrase.sign == "=" or (phrase.sign == "+" and phrases[0].sign):
            raise terms.one_at_a_time()
        whole.words += [word for word in phrase.words if word.typed.lower() not in ("and", "plus") or not phrases[1:]]
        phrase.words, phrase.cause = [], ""
    parts = [phrase.points() | ({"type": type} if type else {}) for phrase, type in zip(phrases, types, strict=True)]
    critical, nonlethal, kind = _take_critical(whole), whole.take("mark", "nonlethal"), _kind(whole)
    ailment = None if whole.is_a_name else whole.take("ailment")
    amounts = listed(f"{phrase.amount} {type}".strip() for phrase, type in zip(phrases, types, strict=True))
    fields: dict[str, Any] = {"do": "damage", **({"parts": parts} if parts[1:] else parts[0]), "kind": kind}
    says = [f"{amounts} {_damage(game, kind)}"]
    for name, value, words in (
        ("critical", critical, "a critical hit"),
        ("nonlethal", bool(nonlethal), "nonlethal"),
        ("one_roll", patients > 1 and any(phrase.amount.dice for phrase in phrases), "rolled once"),
        ("saved", saved, f"half for {listed(saved)}" if patients > 1 else "halved by a save"),
        ("ailment", ailment and ailment.name, f"and exposed to {ailment and ailment.name}"),
    ):
        if value:
            fields[name] = value
            says.append(words)
    return caused(fields, ", ".join(says), _cause(whole, vocabulary))


def _type(phrase: Phrase, vocabulary: Vocabulary) -> str:
    """In a name, such as "acid splash", the word stays as part of the cause."""
    places = [at for at, word in enumerate(phrase.words) if word.meaning and word.meaning.kind == "type"]
    if not places:
        meaning = vocabulary.meanings.get(phrase.cause.lower())
        return meaning.name if meaning and meaning.kind == "type" else ""
    word, following = phrase.words[places[0]], phrase.words[places[0] + 1 :]
    ends_a_name = places[0] > 0 and not phrase.words[places[0] - 1].meaning
    starts_a_name = following and not following[0].meaning and following[0].typed.lower() not in (*ARTICLES, "and")
    if not (starts_a_name or ends_a_name):
        del phrase.words[places[0]]
    return word.meaning.name if word.meaning else ""


def _kind(phrase: Phrase) -> str:
    if phrase.take("mark", "ailment"):
        return "ailment"
    if phrase.words and phrase.words[0].meaning:  # in "cure wounds" it is part of a name
        phrase.take("mark", "wound")
    return "wound"


def _cause(phrase: Phrase, vocabulary: Vocabulary) -> str:
    if all(word.meaning and word.meaning.kind == "direction" for word in phrase.words):
        phrase.words = []  # "-7 damage" names no cause, but "+8 healing potion" does
    return phrase.take_cause(vocabulary)


def _damage(game: Game, kind: str) -> str:
    return "ailment damage" if kind == "ailment" and "ailment" in game.rules.wounds.kinds else "damage"


def _take_critical(phrase: Phrase) -> bool:
    """It counts after the cause too: "-9 from an axe, crit"."""
    phrase.cause, after_the_cause = _CRITICAL_CAUSE.subn("", phrase.cause)
    return bool(phrase.take("mark", "critical") or after_the_cause)
