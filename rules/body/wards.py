"""Wards against ailments, and temporary health (R2, R4)."""

from collections.abc import Iterator

from rules.dice.modifiers import Modifier
from rules.dice.source import Roll
from rules.events import TempHealthGiven, WardGiven
from rules.game import Game
from rules.library import BaseAilment, covers
from rules.library.remedies import WardFields
from rules.state import Character, Effect, Ward
from rules.values.fields import MOST_HEALTH


def held_by(character: Character) -> list[tuple[Ward, int | None]]:
    """Each ward, and when it ends."""
    held: list[tuple[Ward, int | None]] = [(ward, None) for ward in character.wards]
    for effect in character.effects:
        if effect.ward:
            held.append((effect.ward, effect.until))
    return held


def against(game: Game, character: Character, ailment: BaseAilment, save: str | None = None) -> Iterator[Modifier]:
    """What their wards add to a roll against this ailment. `save` is the one rolled, if it isn't the ailment's own."""
    if not (character.wards or character.effects):
        return
    save_named = game.rules.sheet.save_named
    save = save or ailment.warded_save
    for ward, _ in held_by(character):
        if not covers(ward.against, ailment.kind):
            continue
        if ward.save and not (save and save_named(save) == save_named(ward.save)):
            continue
        yield Modifier(ward.source or "ward", ward.bonus, type=ward.type)
        # Of all wards' Advantage only the best counts, so it is all of one type.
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
