"""Putting the fields of a sheet on a character."""

from typing import Any

from rules.body import health
from rules.cases import contagion
from rules.game import Game
from rules.library import HEALING_TOUCH
from rules.past import history
from rules.refusal import invalid
from rules.sheet import CorrectedSheet
from rules.state import Character, Exposure
from rules.values.names import ByName, name_key
from rules.values.validation import validate

_SHARED = CorrectedSheet.model_fields


def checked(game: Game, given: dict[str, Any]) -> dict[str, Any]:
    """The fields, held against the campaign: its rule set's limits and its library's powers."""
    rules = game.rules
    given = dict(given)
    own = validate(rules.sheet.own, {name: value for name, value in given.items() if name not in _SHARED})
    for name in own.model_fields_set:
        given[name] = getattr(own, name)
    for name in ("resistances", "weaknesses"):
        if name in given:
            given[name] = rules.wounds.defences(given[name], name)

    ranks = rules.sheet.rank_names
    if ranks and given.get("medicine_ranks", 0) >= len(ranks):
        raise invalid(f"Proficiency runs from 0 ({ranks[0]}) to {len(ranks) - 1} ({ranks[-1]}).", "medicine_ranks")
    for name in ("ailment_damage", "wound_penalties"):
        if given.get(name) and not rules.has(name):
            raise invalid(f"{rules.label} has no ailment damage or wound penalties.", "ailment_damage")
    if "powers" in given and rules.has("powers"):
        given["powers"] = _as_the_library_spells_them(game, given["powers"])
    return given


def fill_in(game: Game, character: Character, given: dict[str, Any]) -> None:
    """Writes checked fields on the sheet, and nothing that follows from them."""
    before = dict(character.own)
    for name, value in given.items():
        if isinstance(value, list | dict):
            value = value.copy()  # a crowd's members are all filled in from the same fields
        if name in game.rules.sheet.own.model_fields:
            character.own[name] = value
        else:
            setattr(character, name, value)
    game.rules.sheet.after_edit(character, before, given)


def correct(game: Game, character: Character, given: dict[str, Any]) -> None:
    """Writes checked fields on the sheet of someone in play, with all that follows from them."""
    groups_before = character.groups
    was_down = character.status in ("dying", "stable")
    fill_in(game, character, given)

    sets_damage = "wound_damage" in given or "ailment_damage" in given
    if was_down and not sets_damage:
        character.wound_damage += max(0, character.health)  # a higher maximum is no healing
    damage = character.wound_damage + character.ailment_damage
    if sets_damage and damage > character.max_health:
        word = game.rules.sheet.health_word
        raise invalid(f"{damage} damage is more than {character.name}'s {word}.", "wound_damage")

    is_still_in_the_crowd = character.npc and name_key(character.crowd) in map(name_key, character.groups)
    if not is_still_in_the_crowd:
        character.crowd = ""
    if not character.npc:
        character.foe = None
    follow_groups(game, character, groups_before)
    health.settle(game, character)


def follow_groups(game: Game, character: Character, before: list[str]) -> None:
    """A group's ongoing exposures begin for whoever joins it, and end for whoever leaves."""
    history.note_groups(game, character, before)
    was_in = set(map(name_key, before))
    is_in = set(map(name_key, character.groups))
    left_behind = [exposure for exposure in character.exposures if name_key(exposure.group) in was_in - is_in]
    contagion.end_exposures(game, character, left_behind)
    if character.dead:
        return
    for group in sorted(is_in - was_in):
        for shared in _ongoing_exposures(game, group):
            due = shared.due
            if due <= game.time:  # it was a benched member's
                due = game.time + game.seconds(game.library.ailments[shared.ailment].exposure_spacing or "1 round")
            contagion.keep_exposed(game, character, Exposure(shared.ailment, shared.vector, due, shared.group))


def _ongoing_exposures(game: Game, group_key: str) -> list[Exposure]:
    """One for each ailment and vector by which its members are exposed as a group."""
    if not game.cast.may_be_exposed(group_key):
        return []
    found = {}
    for member in game.cast.group(group_key):
        for exposure in member.exposures:
            if name_key(exposure.group) == group_key:
                found[exposure.ailment, exposure.vector] = exposure
    return list(found.values())


def _as_the_library_spells_them(game: Game, powers: list[str]) -> list[str]:
    known = ByName((power.name, power.name) for power in game.library.powers.values())
    known.add(HEALING_TOUCH, HEALING_TOUCH)
    spelt = []
    for name in powers:
        power = known.get(name)
        if power is None:
            raise invalid(f"The library has no power called “{name}”.", "powers")
        if power not in spelt:
            spelt.append(power)
    return spelt
