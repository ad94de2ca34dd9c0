"""An injury: "injury" or "injury fire" draws a grave one, and a name gives that one."""

import re

from patients.row_field import damage_types, names
from patients.row_field.phrase import query
from patients.row_field.row import Reading, Row

_WORD = r"(?:(?:an?|draw|roll|random|grave) )*(?:injury|injure|injured|maim|maimed)"
_DRAWN = re.compile(rf"\+?{_WORD}(?:[:,]? (?:from |by )?(?P<after>.+))?|(?:an? )?(?P<before>.+) injury")


def read(text: str, row: Row) -> Reading | None:
    said = text.lower().rstrip(".!")
    reading = _by_name(said, row)
    if reading:
        return reading
    drawn = _DRAWN.fullmatch(said)
    if not drawn or re.match(r"[-+=−]? ?[0-9]", said):
        return None
    what = (drawn["after"] or drawn["before"] or "").strip("()")
    if not what:
        return Reading({"do": "injure"}, "Draw a grave injury", is_played=False)

    meaning = row.vocabulary.meaning(what)
    if meaning and meaning.kind == "type":
        damage_type = damage_types.in_this_game(meaning.name, row)
        says = f"Draw a grave injury from {damage_type} damage"
        return Reading({"do": "injure", "type": damage_type}, says, is_played=False)
    shelf = [injury.name for injury in row.game.library.injuries.values() if not injury.retired]
    fitting = names.same(what, shelf) or names.begun(what, shelf)
    if len(fitting) == 1:
        return _by_name(fitting[0], row)
    if fitting:
        raise query(what, names.which(fitting))
    raise query(what, "this is no type of damage, and no injury of the library. Type injury alone to draw one.")


def _by_name(typed: str, row: Row) -> Reading | None:
    meaning = row.vocabulary.meaning(typed)
    if not meaning or meaning.kind != "injury":
        return None
    return Reading({"do": "injure", "injury": meaning.name}, f"Injury: {meaning.name}")
