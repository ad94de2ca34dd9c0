"""Counting a stock: "-1 rations", "+2 potion", "=3 focus", "rations -1"."""

import re

from patients.row_field import names, terms
from patients.row_field.phrase import ARTICLES, Reading
from patients.row_field.vocabulary import Vocabulary
from rules.game import Game
from rules.refusal import invalid
from rules.state import Character

_NUMBER_FIRST = re.compile(r"(?P<sign>[-+=]?) ?(?P<count>[0-9]{1,6}) (?P<name>[^-+=]+(?:-[^\W\d].*)?)")
_NAME_FIRST = re.compile(r"(?P<name>[^\W\d].*?) (?P<sign>[-+=]) ?(?P<count>[0-9]{1,6})")
_RATIONS = "Rations"  # anyone can be handed these
_COUNTED = ("Potions", "Elixirs", "Slots", "Focus")  # and these are never a cause of damage


def read(text: str, game: Game, character: Character, vocabulary: Vocabulary) -> Reading | None:
    typed = _NUMBER_FIRST.fullmatch(terms.plain(text)) or _NAME_FIRST.fullmatch(terms.plain(text))
    if not typed or not _may_be_a_stock(name := typed["name"], vocabulary):
        return None
    sign, count = typed["sign"], int(typed["count"])
    if sign in ("+", "") and _is_cast(game, name):
        return None
    to_heal = f"To heal, type +{count} from {name}"
    if found := names.spelt_out(name, character.stocks):
        reading = _counted(_only(found), sign, count)
    elif sign in ("+", "=") and (found := _known_elsewhere(game, name)):
        reading = _new(game, _only(found, f" {to_heal}."), count)
    if found:
        heals = sign == "+" and any(one.restores and one.name == found[0] for one in game.remedies.values())
        return reading._replace(says=f"{reading.says}. {to_heal}") if heals else reading
    if sign == "-" and names.spelt_out(name, (_RATIONS, *_COUNTED)):
        raise invalid(f"{character.name} has no stock of {name}. Add it under Remedies, on their sheet.")
    return None


def _may_be_a_stock(name: str, vocabulary: Vocabulary) -> bool:
    """A stock called Healing Font or Alchemist's Fire leaves "+5 healing" and "-5 fire" as they are."""
    words = list(vocabulary.read(name.split()))
    if not words or words[0].typed.lower() in (*ARTICLES, "from"):
        return False
    return any(not word.meaning or word.meaning.kind == "remedy" for word in words)


def _is_cast(game: Game, name: str) -> bool:
    """In "+8 second wind" the number is the healing, though a stock has that name too."""
    return bool(names.same(name, (one.name for one in game.remedies.values() if one.restores and not one.swallowed)))


def _known_elsewhere(game: Game, name: str) -> list[str]:
    """What the others carry comes first, since the library has potions of many sizes."""
    carried = dict.fromkeys(
        stock for one in game.cast.principals() for stock, held in one.stocks.items() if not held.refills
    )
    bottled = (remedy.name for remedy in game.remedies.values() if remedy.swallowed and not remedy.retired)
    return names.spelt_out(name, carried) or names.spelt_out(name, bottled) or names.spelt_out(name, [_RATIONS])


def _only(found: list[str], advice: str = "") -> str:
    if found[1:]:
        raise invalid(names.which(found) + advice)
    return found[0]


def _counted(stock: str, sign: str, count: int) -> Reading:
    if sign == "=":
        return Reading({"do": "set_stock", "stock": stock, "left": count}, f"Set {stock} to {count}")
    if not sign:
        raise invalid(f"Type +{count} to add to {stock}, -{count} to take from it, or ={count} to set it.")
    fields = {"do": "change_stock", "stock": stock, "by": count if sign == "+" else -count}
    return Reading(fields, f"{'Add' if sign == '+' else 'Take'} {count} × {stock}")


def _new(game: Game, stock: str, count: int) -> Reading:
    if count and any(remedy.name == stock for remedy in game.remedies.values()):
        return Reading({"do": "give_remedy", "remedy": stock, "count": count}, f"Add {count} × {stock}")
    return Reading({"do": "set_stock", "stock": stock, "left": count}, f"Add {count} × {stock}")
