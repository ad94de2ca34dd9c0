"""Putting the fields of a sheet on a character."""

from typing import Any

from rules.body import health
from rules.cases import contagion
from rules.game import Game
from rules.library import HEALING_TOUCH, PoolAilment
from rules.past import history
from rules.refusal import invalid
from rules.sheet import CorrectedSheet
from rules.state import Character, Exposure
from rules.values.names import ByName, name_key
from rules.values.validation import validate

_SHARED = CorrectedSheet.model_fields


def checked(game: Game, given: dict[str, Any]) -> dict[str, Any]:
    """The fields, held against the campaign: its rule set's limits and its library's powers."""
    own = validate(game.rules.sheet.own, {name: given[name] for name in given if name not in _SHARED})
    given = given | {name: getattr(own, name) for name in own.model_fields_set}
    for name in ("resistances", "weaknesses"):
        if name in given:
            given = given | {name: game.rules.wounds.defences(given[name], name)}
    names = game.rules.sheet.rank_names
    if names and given.get("medicine_ranks", 0) >= len(names):
        raise invalid(f"Proficiency runs from 0 ({names[0]}) to {len(names) - 1} ({names[-1]}).", "medicine_ranks")
    if any(given.get(name) and not game.rules.has(name) for name in ("ailment_damage", "wound_penalties")):
        raise invalid(f"{game.rules.label} has no ailment damage or wound penalties.", "ailment_damage")
    if "powers" in given and game.rules.has("powers"):
        known = ByName((name, name) for name in (HEALING_TOUCH, *(one.name for one in game.library.powers.values())))
        if unknown := [name for name in given["powers"] if name not in known]:
            raise invalid(f"The library has no power called “{unknown[0]}”.", "powers")
        given = given | {"powers": list(dict.fromkeys(map(known.get, given["powers"])))}
    return given


def fill_in(game: Game, character: Character, given: dict[str, Any]) -> None:
    before = dict(character.own)
    for name, value in given.items():
        copy: Any = value.copy() if isinstance(value, list | dict) else value
        if name in game.rules.sheet.own.model_fields:
            character.own[name] = copy
        else:
            setattr(character, name, copy)
    game.rules.sheet.after_edit(character, before, given)


def correct(game: Game, character: Character, given: dict[str, Any]) -> None:
    groups, was_down = character.groups, character.status in ("dying", "stable")
    fill_in(game, character, given)
    damage_given = given.keys() & {"wound_damage", "ailment_damage"}
    if was_down and not damage_given:
        character.wound_damage += max(0, character.health)  # a higher maximum is no healing
    if not (character.npc and name_key(character.crowd) in map(name_key, character.groups)):
        character.crowd = ""
    damage = character.wound_damage + character.ailment_damage
    if damage > character.max_health and damage_given:
        raise invalid(
            f"{damage} damage is more than {character.name}'s {game.rules.sheet.health_word}.", "wound_damage"
        )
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
        members = game.cast.group(group) if game.cast.may_be_exposed(group) else []
        shared = {(e.ailment, e.vector): e for one in members for e in one.exposures if name_key(e.group) == group}
        for exposure in shared.values():
            ailment = game.library.ailments[exposure.ailment]
            assert isinstance(ailment, PoolAilment)
            due = exposure.due if exposure.due > game.time else game.time + game.seconds(ailment.interval)
            contagion.keep_exposed(game, character, Exposure(exposure.ailment, exposure.vector, due, exposure.group))
