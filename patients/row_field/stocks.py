"""Counting a stock: "-1 rations", "+2 potions", "=3 focus", "rations -1"."""

import re

from patients.row_field import names
from patients.row_field.phrase import query
from patients.row_field.remedies import healing_drinks
from patients.row_field.row import Reading, Row
from patients.row_field.scanning import keyboard_signs
from patients.row_field.spellings import ARTICLES
from rules.game import Game
from rules.refusal import invalid

_NUMBER_FIRST = re.compile(r"(?P<sign>[-+=]?) ?(?P<count>[0-9]{1,6}) (?P<name>[^-+=]+(?:-[^\W\d].*)?)")
_NAME_FIRST = re.compile(r"(?P<name>[^\W\d].*?) (?P<sign>[-+=]) ?(?P<count>[0-9]{1,6})")
_RATIONS = "Rations"  # anyone can be handed these
_COUNTED = (_RATIONS, "Potions", "Elixirs", "Spell slots", "Focus points")  # never a cause of damage
_FEWEST_HEALED = 3  # "+2 potion" is a count, but "+8 potion" may be what one healed


def read(text: str, row: Row) -> Reading | None:
    text = keyboard_signs(text)
    typed = _NUMBER_FIRST.fullmatch(text) or _NAME_FIRST.fullmatch(text)
    if not typed or not _may_be_a_stock(typed["name"], row):
        return None
    name, sign, count = typed["name"], typed["sign"], int(typed["count"])
    if sign in ("+", "") and _is_cast(row.game, name):
        return None

    held = names.spelt_out(name, row.character.stocks)
    if not held:
        drinks = healing_drinks(name, row.game.remedies.values())
        held = [drink.name for drink in drinks if drink.name in row.character.stocks]
    found = held
    if not held and sign in ("+", "="):
        found = _known_elsewhere(row.game, name)
    if not found:
        if names.spelt_out(name, _COUNTED) and (sign in ("-", "=") or _is_plural(name)):
            advice = f"{row.character.name} has no stock of this. Open them, and add it under Sheet."
            raise query(name, advice)
        return None

    _check_it_is_a_count(name, sign, count, found[0], row.game)
    if len(found) > 1:
        raise invalid(names.which(found))
    if held:
        return _counted(found[0], sign, count)
    return _new(row.game, found[0], count)


def _may_be_a_stock(name: str, row: Row) -> bool:
    """A stock called Healing Font or Alchemist's Fire leaves "+5 healing" and "-5 fire" as they are."""
    if name.lower().partition(" ")[0] in (*ARTICLES, "from") or '"' in name:
        return False
    meaning = row.vocabulary.meaning(name)
    return not meaning or meaning.kind in ("plain", "healing", "elsewhere")


def _is_cast(game: Game, name: str) -> bool:
    """In "+8 second wind" the number is the healing, though a stock has that name too."""
    spells = [remedy.name for remedy in game.remedies.values() if remedy.restores and not remedy.swallowed]
    return bool(names.same(name, spells))


def _known_elsewhere(game: Game, name: str) -> list[str]:
    """What the others carry comes first, since the library has potions of many sizes."""
    carried: dict[str, None] = {}
    for character in game.cast.principals():
        for stock, held in character.stocks.items():
            if not held.refills:
                carried[stock] = None
    bottled = [remedy.name for remedy in game.remedies.values() if remedy.swallowed and not remedy.retired]
    return names.spelt_out(name, carried) or names.spelt_out(name, bottled) or names.spelt_out(name, [_RATIONS])


def _check_it_is_a_count(name: str, sign: str, count: int, stock: str, game: Game) -> None:
    """With a name in the singular the number may be points, as in "+8 potion" and "-7 arrow"."""
    heals = any(remedy.restores and remedy.name == stock for remedy in game.remedies.values())
    if heals and sign in ("+", "") and count >= _FEWEST_HEALED and not _is_plural(name):
        first, space, rest = name.partition(" of ")
        plural = f"{re.sub('y$', 'ie', first)}s{space}{rest}"
        raise query(name, f"to heal, type +{count} from {name}. To add so many, type +{count} {plural}.")
    may_harm = not heals and not names.spelt_out(name, _COUNTED)
    if may_harm and sign == "-" and count > 1 and _is_plural(stock) and not _is_plural(name):
        raise query(name, f"for damage, type -{count} from {name}. For the stock, type -{count} {stock}.")


def _is_plural(name: str) -> bool:
    return any(word.endswith("s") for word in names.words_of(name))


def _counted(stock: str, sign: str, count: int) -> Reading:
    fields = {"do": "change_stock", "stock": stock}
    match sign:
        case "=":
            return Reading({"do": "set_stock", "stock": stock, "left": count}, f"Set {stock} to {count}")
        case "+":
            return Reading(fields | {"by": count}, f"Add {count} × {stock}")
        case "-":
            return Reading(fields | {"by": -count}, f"Take {count} × {stock}")
    raise invalid(f"Type +{count} to add to {stock}, -{count} to take from it, or ={count} to set it.")


def _new(game: Game, stock: str, count: int) -> Reading:
    says = f"Add {count} × {stock}"
    if count and any(remedy.name == stock for remedy in game.remedies.values()):
        return Reading({"do": "give_remedy", "remedy": stock, "count": count}, says)
    return Reading({"do": "set_stock", "stock": stock, "left": count}, says)
