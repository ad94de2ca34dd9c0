"""Wards against ailments, and temporary health (R2, R4)."""

from collections.abc import Iterator

from rules.body import effects
from rules.dice.modifiers import Modifier
from rules.dice.source import Roll
from rules.events import TempHealthGiven, WardGiven
from rules.game import Game
from rules.library import BaseAilment, covers
from rules.library.remedies import WardFields
from rules.refusal import invalid
from rules.state import Character, Ward
from rules.values.fields import MOST_HEALTH

MOST_WARDS = 50  # that last for good, on one character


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
        if not _guards_against(ward, ailment):
            continue
        if ward.save and not (save and save_named(save) == save_named(ward.save)):
            continue
        yield Modifier(ward.source or "ward", ward.bonus, type=ward.type)
        # Of all wards' Advantage only the best counts, so it is all of one type.
        yield Modifier(ward.source or "ward", advantage=ward.advantage, type="ward")


def _guards_against(ward: Ward, ailment: BaseAilment) -> bool:
    if covers(ward.against, ailment.kind) or ailment.name in ward.ailments:
        return True
    return bool(ward.condition) and ward.condition in ailment.worst_conditions


def give(game: Game, character: Character, fields: WardFields, source: str = "") -> None:
    """The same ward again starts its time afresh."""
    ward = fields.given_by(source)
    ward.ailments = [game.library.ailments[game.library.ailment_number(name)].name for name in ward.ailments]
    character.effects = [effect for effect in character.effects if effect.ward != ward]
    until = None
    if fields.lasts:
        effects.make_room(character)
        timed = effects.new_effect(game, character, "ward", ward.bonus, game.seconds(fields.lasts), source)
        timed.ward = ward
        character.effects.append(timed)
        until = timed.until
    elif ward not in character.wards:
        if len(character.wards) >= MOST_WARDS:
            raise invalid(f"{character.name} can have at most {MOST_WARDS} lasting wards. Remove one first.")
        character.wards.append(ward)
    game.tell(WardGiven(character.tag, ward, until))


def follow_rename(character: Character, old_name: str, new_name: str) -> None:
    """A ward that they hold against an ailment goes on guarding against it under its new name."""
    for ward, _ in held_by(character):
        if old_name in ward.ailments:
            ward.ailments[ward.ailments.index(old_name)] = new_name


def give_temp_health(
    game: Game, character: Character, amount: int, roll: Roll | None = None, lasts: str | None = None, source: str = ""
) -> None:
    """The higher of old and new stays, with its own time."""
    if amount >= character.temp_health:
        set_temp_health(character, min(amount, MOST_HEALTH))
        if lasts and amount:
            character.effects.append(effects.new_effect(game, character, "temp_health", 0, game.seconds(lasts), source))
    game.tell(TempHealthGiven(character.tag, amount, character.temp_health, roll))


def set_temp_health(character: Character, amount: int) -> None:
    """With no end in time."""
    character.temp_health = amount
    character.effects = [effect for effect in character.effects if effect.kind != "temp_health"]
