"""The type of one part of a blow: "fire" in "-12 fire", but not in "-12 fire giant"."""

from patients.row_field.phrase import Phrase, Word, is_plain, query, use
from patients.row_field.row import Row
from patients.row_field.spellings import ARTICLES
from rules.body.damage_types import fitting
from rules.refusal import Refusal

# Each pair is one type, by its names in two games.
_TWINS = [("electricity", "lightning"), ("sonic", "thunder"), ("mental", "psychic"), ("void", "necrotic")]

# These types also name creatures and things: a fire giant's axe deals no fire.
_ALSO_IN_NAMES = ("acid", "cold", "fire", "force", "lightning", "poison", "spirit", "thunder", "void")
# After one of those, these say how it arrived, so it is the type.
_DELIVERIES = (
    *("aura", "ball", "beam", "blast", "bolt", "bomb", "breath", "burst", "cloud", "flask", "gas"),
    *("jet", "pit", "pool", "ray", "spell", "spit", "splash", "spray", "storm", "touch", "trap"),
    *("wall", "wave", "by", "to", "on", "in", "of", "via", "with", *ARTICLES),
)

# Causes that suggest a type without naming it.
_SUGGESTED_BY = {
    "fire": "fireball firebolt flame flames flaming fiery burn burns burning burned burnt lava scorching",
    "cold": "frost frostbite ice icy freeze freezing frozen",
    "electricity": "shock shocking shocked",
    "sonic": "thunderwave shatter",
    "acid": "acidic corrosive",
    "poison": "toxic",
    "bludgeoning": "fall falls falling fell",
    "bleed": "bleed bleeding",
}


def take(phrase: Phrase, words: list[Word], row: Row) -> str:
    """The type that a part's words give, or nothing. A type in a name stays part of the cause."""
    typed = [word for word in words if word.kind == "type"]
    stated = [word for word in typed if _stands_alone(phrase, word)]
    in_names = [word for word in typed if word not in stated]
    for word in in_names:
        word.kind = "plain"

    if stated:
        return _take_stated(stated, row)
    if phrase.find("mark", "untyped"):
        return ""
    for word in in_names:
        if _gives_its_type(phrase, word):
            return in_this_game(word.name, row)
    for word in words:
        if word in in_names:
            suggested = word.name
        else:
            suggested = _suggestion(word)
        if suggested and _matters(in_this_game(suggested, row), row):
            raise _is_it(word, words[0], in_this_game(suggested, row))
    return ""


def in_this_game(name: str, row: Row) -> str:
    """Lightning is electricity in Pathfinder, unless a patient's sheet speaks of lightning."""
    known = set(row.game.rules.wounds.types)
    for patient in row.patients:
        known.update(patient.resistances, patient.weaknesses, patient.immunities)
        known.update(bleed.type for bleed in patient.bleeds)
    if name in known:
        return name
    for twins in _TWINS:
        if name in twins:
            other = twins[1 - twins.index(name)]
            if other in known:
                return other
            return name
    return name


def _take_stated(stated: list[Word], row: Row) -> str:
    # "-7 slashing from fire" is slashing.
    stated = [word for word in stated if not word.is_cause] or stated
    first = stated[0]
    for word in stated:
        if word.name != first.name:
            advice = f"give each type its own amount, as in -8 {first.name} -3 {word.name}."
            raise query(word.typed, advice)
    if not first.is_cause:
        use(stated)
    return in_this_game(first.name, row)


def _stands_alone(phrase: Phrase, word: Word) -> bool:
    """Whether it is a type and no more, as against a word of a name."""
    before, after = phrase.before(word), phrase.after(word)
    if word.is_cause:
        return before is not None and before.kind == "from" and not (after and after.is_cause)
    if is_plain(before) and before and before.lower not in ("of", "in"):
        return False
    if before and before.lower == "of" and is_plain(phrase.before(before)):
        return False  # "wall of fire"
    if after and is_plain(after) and word.name in _ALSO_IN_NAMES:
        if _suggestion(after) == word.name:
            return True  # "fire flaming sword"
        return after.lower in (*ARTICLES, "by", "to", "on", "in", "via", "with") or after.is_cause
    return True


def _gives_its_type(phrase: Phrase, word: Word) -> bool:
    """Whether a type in a name is the damage's, as in "acid splash" and "wall of fire"."""
    after = phrase.after(word)
    if word.name not in _ALSO_IN_NAMES or not after or not is_plain(after):
        return True
    return after.lower.removesuffix("s") in _DELIVERIES or after.lower in _DELIVERIES


def _suggestion(word: Word) -> str:
    for name, causes in _SUGGESTED_BY.items():
        if word.lower in causes.split():
            return name
    return ""


def _matters(name: str, row: Row) -> bool:
    """Whether any patient would take another amount of this type than of none."""
    for patient in row.patients:
        defences = [*patient.immunities, *patient.weaknesses, *patient.resistances]
        if fitting(name, defences) != fitting("", defences):
            return True
    return False


def _is_it(word: Word, first: Word, name: str) -> Refusal:
    amount = "-7"
    if first.kind == "amount":
        amount = first.typed
    advice = (
        f"is this {name} damage? It changes what is taken. Type “{amount} {name} from …”, "
        "or put another type or “untyped” there."
    )
    return query(word.typed, advice)
