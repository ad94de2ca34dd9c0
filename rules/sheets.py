"""A character's sheet: the fields that the GM enters, and putting them on a character."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field

from rules import contagion, health, history, vectors
from rules.fields import (
    Amount,
    Bonus,
    Count,
    Distinct,
    DistinctSpellings,
    Feats,
    Name,
    Points,
    Schema,
    Things,
    Whole,
)
from rules.game import Game
from rules.library import HEALING_TOUCH, PoolAilment
from rules.names import ByName, name_key
from rules.refusal import invalid
from rules.state import Character, Exposure

PARTY = "Party"  # the group of a new player character who is given none

ShortList = Annotated[list[Name], Field(max_length=200)]


class Sheet(Schema):
    medicine_ranks: Count = 0
    medicine_bonus: Bonus | None = None
    lore_bonus: Bonus = 0
    fortitude: Bonus = 0
    reflex: Bonus = 0
    will: Bonus = 0
    physical: Count = 3
    mental: Count = 3
    social: Count = 3
    spiritual_awareness: Count = 0
    sup: Points = 0
    exhaustion: Count = 0
    level: Annotated[int, Field(ge=-1, le=99), Whole] = 1
    constitution: Bonus = 0
    equipment: Things = []
    powers: Annotated[ShortList, DistinctSpellings] = []
    feats: Feats = []
    precautions: Annotated[dict[Name, Count], Field(max_length=50), AfterValidator(vectors.dice_by_vector)] = {}
    groups: Annotated[ShortList, Distinct] = []
    npc: bool = False
    own_dice: bool = False
    temp_health: Points = 0
    shown: bool = False

    def given(self) -> dict[str, Any]:
        """The sheet's fields that were named, and no defaults."""
        return {name: getattr(self, name) for name in CorrectedSheet.model_fields if name in self.model_fields_set}


class NewSheet(Sheet):
    max_health: Amount


class CorrectedSheet(Sheet):
    max_health: Amount = 1
    wound_damage: Points = 0
    ailment_damage: Points = 0
    wound_penalties: Count = 0
    short_rests: Count = 0


def checked(game: Game, given: dict[str, Any]) -> dict[str, Any]:
    """The fields, held against the campaign: its rule set's limits and its library's powers."""
    names = game.rules.rank_names
    if names and given.get("medicine_ranks", 0) >= len(names):
        raise invalid(f"Proficiency runs from 0 ({names[0]}) to {len(names) - 1} ({names[-1]}).", "medicine_ranks")
    if not game.rules.lasting_damage and (given.get("ailment_damage") or given.get("wound_penalties")):
        raise invalid(f"{game.rules.label} has no ailment damage or wound penalties.", "ailment_damage")
    if "powers" in given and game.rules.has("powers"):
        known = ByName((name, name) for name in (HEALING_TOUCH, *(one.name for one in game.library.powers.values())))
        if unknown := [name for name in given["powers"] if name not in known]:
            raise invalid(f"The library has no power called “{unknown[0]}”.", "powers")
        given = given | {"powers": list(dict.fromkeys(map(known.get, given["powers"])))}
    return given


def fill_in(character: Character, given: dict[str, Any]) -> None:
    for name, value in given.items():
        setattr(character, name, value.copy() if isinstance(value, list | dict) else value)


def correct(game: Game, character: Character, given: dict[str, Any]) -> None:
    groups, was_down = character.groups, character.status in ("dying", "stable")
    fill_in(character, given)
    damage_given = given.keys() & {"wound_damage", "ailment_damage"}
    if was_down and not damage_given:
        character.wound_damage += max(0, character.health)  # a higher maximum is no healing
    if not (character.npc and name_key(character.crowd) in map(name_key, character.groups)):
        character.crowd = ""
    damage = character.wound_damage + character.ailment_damage
    if damage > character.max_health and damage_given:
        raise invalid(f"{damage} damage is more than {character.name}'s health.", "wound_damage")
    follow_groups(game, character, groups)
    health.settle(game, character)


def follow_groups(game: Game, character: Character, before: list[str]) -> None:
    """A group's ongoing exposures begin for whoever joins it, and end for whoever leaves."""
    history.note_groups(game, character, before)
    was, now = set(map(name_key, before)), set(map(name_key, character.groups))
    contagion.end_exposures(
        game, character, [held for held in character.exposures if name_key(held.group) in was - now]
    )
    for group in sorted(now - was) if not character.dead else ():
        members = game.cast.group(group)
        shared = {(e.ailment, e.vector): e for one in members for e in one.exposures if name_key(e.group) == group}
        for exposure in shared.values():
            ailment = game.library.ailments[exposure.ailment]
            assert isinstance(ailment, PoolAilment)
            due = exposure.due if exposure.due > game.time else game.time + game.seconds(ailment.interval)
            contagion.keep_exposed(game, character, Exposure(exposure.ailment, exposure.vector, due, exposure.group))
