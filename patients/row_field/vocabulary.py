"""The words that mean something at this table: the fixed ones, the library's and the sheets'."""

from functools import lru_cache

from patients.row_field import names
from patients.row_field.phrase import Kind, Meaning
from patients.row_field.spellings import FALLBACKS, FIXED
from rules.body.modifiers import conditions_of
from rules.game import Game
from rules.state import Character

SHORTEST_START = 3

# What may end the name of a creature's poison, as in Fen Viper Bite.
_POISON_WORDS = ("poison", "venom", "toxin", "bite", "sting", "sap")


class Vocabulary:
    """`meanings` goes by `names.key`. Where two sources have a word, the later one here wins."""

    def __init__(self, game: Game, patients: list[Character]) -> None:
        foes = _foes(game)
        shelf = tuple(ailment.name for ailment in game.library.ailments.values() if not ailment.retired)
        self.meanings = (
            _people(game)
            | _cures(game)
            | _injuries(game)
            | _ailments(shelf, frozenset(foes))
            | foes
            | _types(game, patients)
            | _conditions(game, patients)
            | FIXED
        )
        for spelling, meaning in FALLBACKS.items():
            self.meanings.setdefault(spelling, meaning)

    def meaning(self, typed: str) -> Meaning | None:
        return self.meanings.get(names.key(typed))

    def names_of(self, kind: Kind) -> list[str]:
        return list(dict.fromkeys(meaning.name for meaning in self.meanings.values() if meaning.kind == kind))

    def by_its_start(self, typed: str) -> Meaning | None:
        """The one condition or tally that begins so, as "sick" begins sickened."""
        start = names.key(typed)
        if len(start) < SHORTEST_START:
            return None
        found = set()
        for spelling, meaning in self.meanings.items():
            if meaning.kind in ("condition", "tally") and spelling.startswith(start):
                found.add(meaning)
        if len(found) == 1:
            return found.pop()
        return None


def _people(game: Game) -> dict[str, Meaning]:
    """A name stays whole, so that "Guard 2" holds no amount and "Cold Tom" no type."""
    return {names.key(character.name): Meaning("plain") for character in game.cast.principals()}


def _foes(game: Game) -> dict[str, Meaning]:
    """Each foe by name, and a group also by its last word, as "spider" is for Giant Spider."""
    on_the_table = [character for character in game.cast.principals() if character.foe]
    groups = list(dict.fromkeys(character.foe.place for character in on_the_table if character.foe))
    by_last_word: dict[str, list[str]] = {}
    for group in groups:
        by_last_word.setdefault(names.key(group).rpartition(" ")[2], []).append(group)

    meanings = {}
    for word, found in by_last_word.items():
        if word.isalpha() and len(found) == 1:
            meanings[word] = Meaning("plain", found[0])
        elif word.isalpha():
            meanings[word] = Meaning("unclear", f"type the whole name. {names.which(found)}")
    for name in (*groups, *(foe.name for foe in on_the_table)):
        meanings[names.key(name)] = Meaning("plain", name)
    # Without its apostrophe, "spider's" is spelt as the plural is.
    return {f"{spelling}s": meaning for spelling, meaning in meanings.items()} | meanings


def _injuries(game: Game) -> dict[str, Meaning]:
    shelf = [injury.name for injury in game.library.injuries.values() if not injury.retired]
    return {names.key(name): Meaning("injury", name) for name in shelf}


def _cures(game: Game) -> dict[str, Meaning]:
    cures = [remedy.name for remedy in game.remedies.values() if remedy.restores]
    cures += [power.name for power in game.library.powers.values()]
    # "Healing Potion (Minor)" is spoken of without its bracket.
    return {names.key(name.partition("(")[0]): Meaning("healing") for name in cures}


def _types(game: Game, patients: list[Character]) -> dict[str, Meaning]:
    types = list(game.rules.wounds.types)
    for patient in patients:
        types += [*patient.resistances, *patient.weaknesses, *patient.immunities]
        types += [bleed.type for bleed in patient.bleeds]
    return {names.key(name): Meaning("type", name) for name in types}


def _conditions(game: Game, patients: list[Character]) -> dict[str, Meaning]:
    conditions = [*game.rules.conditions.usual, *(own.name for own in game.underway.own_conditions)]
    for patient in patients:
        conditions += conditions_of(game, patient)
    return {names.key(name): Meaning("condition", name) for name in conditions}


@lru_cache(maxsize=16)  # each key that is pressed asks again, and a library may have thousands
def _ailments(shelf: tuple[str, ...], foes: frozenset[str]) -> dict[str, Meaning]:
    """Each by its name, and a poison also by its creature: "fen viper" for Fen Viper Bite."""
    whole = {}
    by_creature: dict[str, list[str]] = {}
    for name in shelf:
        whole[names.key(name)] = Meaning("ailment", name)
        creature = creature_of(name)
        if creature and creature not in foes:  # a foe in the fight brings its own venom
            for ending in ("", *_POISON_WORDS):
                by_creature.setdefault(f"{creature} {ending}".strip(), []).append(name)
    meanings = {}
    for spelling, found in by_creature.items():
        if len(found) == 1:
            meanings[spelling] = Meaning("ailment", found[0])
        else:
            meanings[spelling] = Meaning("elsewhere", f"type the whole name. {names.which(found)}")
    return meanings | whole


def creature_of(ailment: str) -> str:
    """What makes a poison, as its name tells: "fen viper". Nothing for any other ailment."""
    words = names.words_of(ailment)
    if words and words[-1] in _POISON_WORDS:
        return " ".join(words[:-1])
    return ""
