"""Wards against kinds of ailment, and temporary health (R2, R4)."""

from collections.abc import Iterator

from rules.dice.modifiers import Modifier
from rules.dice.source import Roll
from rules.events import TempHealthGiven, WardGiven
from rules.game import Game
from rules.library import Ailment, PoolAilment, covers
from rules.library.remedies import WardFields
from rules.state import Character, Effect, Ward
from rules.values.fields import MOST_HEALTH

_AS_A_SAVE = {"physical": "fortitude", "mental": "will"}


def held_by(character: Character) -> list[tuple[Ward, int | None]]:
    """Each ward, and when it ends."""
    timed = [(effect.ward, effect.until) for effect in character.effects if effect.ward]
    return [*((ward, None) for ward in character.wards), *timed]


def against(game: Game, character: Character, ailment: Ailment) -> Iterator[Modifier]:
    if not (character.wards or character.effects):
        return
    sheet = game.rules.sheet
    save = _AS_A_SAVE.get(ailment.resisted_by) if isinstance(ailment, PoolAilment) else sheet.save_named(ailment.save)
    for ward, _ in held_by(character):
        if covers(ward.against, ailment.kind) and (ward.save is None or sheet.save_named(ward.save) == save):
            yield Modifier(ward.source or "ward", ward.bonus, type=ward.type)
            yield Modifier(ward.source or "ward", advantage=ward.advantage, type="ward")


def give(game: Game, character: Character, fields: WardFields, source: str = "") -> None:
    """The same ward again starts its time afresh."""
    ward = fields.given_by(source)
    until = game.time + game.seconds(fields.lasts) if fields.lasts else None
    character.effects = [effect for effect in character.effects if effect.ward != ward]
    if until is not None:
        character.effects.append(Effect(game.new_number(), "ward", ward.bonus, until, source, ward=ward))
    elif ward not in character.wards:
        character.wards.append(ward)
    game.tell(WardGiven(character.tag, ward, until))


def give_temp_health(
    game: Game, character: Character, amount: int, roll: Roll | None = None, lasts: str | None = None, source: str = ""
) -> None:
    """The higher of old and new stays, with its own time."""
    if amount >= character.temp_health:
        set_temp_health(character, min(amount, MOST_HEALTH))
        if lasts and amount:
            character.effects.append(
                Effect(game.new_number(), "temp_health", 0, game.time + game.seconds(lasts), source)
            )
    game.tell(TempHealthGiven(character.tag, amount, character.temp_health, roll))


def set_temp_health(character: Character, amount: int) -> None:
    """With no end in time."""
    character.temp_health = amount
    character.effects = [effect for effect in character.effects if effect.kind != "temp_health"]
