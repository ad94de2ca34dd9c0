"""Telling a further amount, as in "-8 bite 5 claw", from a number in a name, as in "-7 goblin 2"."""

from patients.row_field.phrase import Phrase, Word, is_plain, query
from patients.row_field.save_names import in_full
from patients.row_field.spellings import ARTICLES
from rules.refusal import Refusal

# Nothing of these is numbered, so a number after one is the next attack's damage.
_ATTACKS = (
    *("bite", "claw", "claws", "jaws", "fangs", "tail", "slam", "gore", "sting", "talon", "beak"),
    *("hoof", "horn", "fist", "punch", "kick", "tentacle", "sword", "axe", "dagger", "arrow"),
    *("spear", "mace", "club", "hit", "smite", "sneak", "attack"),
)
_COUNTED = ("level", "lvl", "rank", "tier", "round", "room", "number")


def settle(phrase: Phrase) -> None:
    """Makes a plain word of each number that belongs to a name, and queries those that might."""
    for word in phrase.find("amount")[1:]:
        before = phrase.before(word)
        if word.name.isdecimal() and not word.sign and _names_a_save(phrase, before):
            word.kind = "dc"  # "dex 15"
        elif _is_in_a_name(phrase, word):
            word.kind, word.name = "plain", ""
            word.is_cause = before is not None and (before.is_cause or before.kind == "from")


def _names_a_save(phrase: Phrase, word: Word | None) -> bool:
    """Whether this word ends "dex" or "dex save"."""
    if word and word.lower == "save":
        word = phrase.before(word)
    return word is not None and word.kind == "save" and in_full(word.typed) is not None


def _is_in_a_name(phrase: Phrase, word: Word) -> bool:
    before, after = phrase.before(word), phrase.after(word)
    if not before and not after and not word.sign and phrase.text[word.start - 1] == "(":
        raise _is_it_damage(word)  # "-7 (2d6)" may only show what was rolled
    if not before or before.kind == "and":
        return False
    opens_a_cause = before.kind == "from" or before.lower in ARTICLES
    if opens_a_cause and word.sign in ("", "+"):
        return True  # "from 3 goblins", "a +1 sword"
    if word.sign or (before.kind == "condition" and not before.is_cause):
        return False  # the second is its value, as in "-7, sickened 2"
    if before.lower in _COUNTED:
        return True
    follows_an_attack = before.lower in _ATTACKS or before.kind in ("type", "direction", "mark")
    if follows_an_attack and after:
        return False
    if not follows_an_attack and before.kind == "plain" and not before.name and _ends_a_name(word, before, after):
        return True
    raise _is_it_damage(word)


def _is_it_damage(word: Word) -> Refusal:
    advice = (
        f"if this is more damage, type -{word.name}. If it is part of the cause, "
        'put the cause in quotation marks, as in -7 "goblin 2 archer".'
    )
    return query(word.typed, advice)


def _ends_a_name(word: Word, before: Word, after: Word | None) -> bool:
    if not word.name.isdecimal():
        return False
    if not after or after.kind in ("mark", "save", "not", "and"):
        return True
    return before.is_cause and is_plain(after)
