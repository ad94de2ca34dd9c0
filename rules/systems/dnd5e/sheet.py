"""A fifth-edition sheet: six saves, Hit Dice and death saves."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from rules.sheet import EVERYONES, SheetRules
from rules.state import Character
from rules.values.fields import Bonus, Chosen, Count, Schema, Whole, about

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_AS_AN_ABILITY = {"fortitude": "constitution", "reflex": "dexterity", "will": "wisdom"}


def _ability(text: str) -> str:
    """Its full name, from its first three letters or more."""
    typed = text.strip().lower().rstrip(".")
    for ability in ABILITIES:
        if len(typed) >= 3 and ability.startswith(typed):
            return ability
    raise ValueError(f"“{text[:40]}” is no ability. Write them like con 4, wis 1.")


def _die(text: Any) -> str:
    sides = str(text).strip().lower().removeprefix("d")
    if sides not in ("4", "6", "8", "10", "12", "20"):
        raise ValueError(f"“{str(text)[:40]}” is no Hit Die. Write them like 3d8, 2d10.")
    return f"d{sides}"


Dice = Annotated[dict[Annotated[str, BeforeValidator(_die)], Count], Field(max_length=6)]
Marks = dict[Annotated[Literal["successes", "failures"], Chosen], Annotated[int, Field(ge=0, le=2), Whole]]


class Own(Schema):
    saves: Annotated[
        dict[Annotated[str, AfterValidator(_ability)], Bonus],
        Field(max_length=12),
        about("Saves", "Such as con 4, dex 2, wis -1.", names="saving throws"),
    ] = dict.fromkeys(ABILITIES, 0)
    death_save_bonus: Annotated[
        Bonus, about("Death save bonus", "What they add to every save, as from a ring or an aura.")
    ] = 0
    hit_dice: Annotated[Dice, about("Hit Dice", "Such as 3d8, 2d10.", names="hd, hit die")] = {}
    hit_dice_left: Annotated[Dice, about("Hit Dice left")] = {}
    death_saves: Annotated[Marks, about("Death saves", "Such as successes 1, failures 2.")] = {
        "successes": 0,
        "failures": 0,
    }


class FifthSheet(SheetRules):
    shared = (*EVERYONES, "level", "medicine_bonus", "lore_bonus", "constitution", "exhaustion")
    own = Own
    first = ("level", "constitution", "medicine_bonus", "hit_dice", "saves")
    tracked = ("hit_dice_left", "death_saves")
    kits = ()
    saves = ABILITIES
    usual_medicine = "0"
    spell_rank = "level"
    health_word = "HP"
    if_blank = {"hit_dice": "a d8 for each level", "saves": "0, and Constitution is its modifier"}

    def with_blanks_filled(self, fields: dict[str, Any]) -> dict[str, Any]:
        saves = {"constitution": fields.get("constitution") or 0} | (fields.get("saves") or {})
        level = max(1, fields.get("level") or 1)
        hit_dice = fields.get("hit_dice") or {"d8": level}
        return fields | {"saves": saves, "hit_dice": hit_dice}

    def usual_medicine_bonus(self, character: Character) -> int:
        return 0

    def knows_medicine(self, character: Character) -> bool:
        return self.medicine_bonus(character) > 0

    def save_named(self, save: str) -> str:
        return _AS_AN_ABILITY.get(save, save)

    def save_bonus(self, character: Character, save: str) -> int:
        return counts(character, "saves").get(save, 0)

    def set_save(self, character: Character, save: str, bonus: int) -> None:
        character.own["saves"] = counts(character, "saves") | {save: bonus}

    def after_edit(self, character: Character, before: Mapping[str, Any], given: Mapping[str, Any]) -> None:
        """Saves that aren't named stay. New Hit Dice come unspent."""
        for name in ("saves", "death_saves"):
            if name in given:
                character.own[name] = Own.model_fields[name].default | before.get(name, {}) | given[name]
        if "hit_dice" not in given and "hit_dice_left" not in given:
            return
        had = before.get("hit_dice", {})
        was_left = counts(character, "hit_dice_left")
        left = {}
        for die, owned in counts(character, "hit_dice").items():
            unspent = was_left.get(die, 0)
            if "hit_dice_left" not in given:
                unspent += max(0, owned - had.get(die, 0))
            left[die] = min(owned, unspent)
        character.own["hit_dice_left"] = left


def counts(character: Character, name: str) -> dict[str, int]:
    """A copy of one of this game's own fields that holds a count for each key."""
    held = character.own.get(name)
    if isinstance(held, dict):
        return dict(held)
    return dict(Own.model_fields[name].default)
