"""What a Foundry dnd5e actor can heal with."""

import math
from typing import NamedTuple

from ..healing import Uses
from ..nodes import Node, foundry_data
from ..text import slug
from . import spells
from .foundry_actor import Actor, identifier
from .spells import Spells

LEVELS_TO_A_CASTER_LEVEL = {"full": 1, "half": 2, "artificer": 2, "third": 3}
REFILLS = {"sr": "short_rest", "lr": "long_rest", "day": "long_rest", "dawn": "long_rest"}
WITHOUT_SLOTS = ("innate", "atwill")


class Caster(NamedTuple):
    """How a class casts spells. It may be its subclass that says so."""

    levels: int
    progression: str
    ability: str
    is_of_2024: bool


def read_healing(actor: Actor) -> Spells:
    found = Spells(disciple_of_life=any(identifier(item) == "disciple-of-life" for item in actor.items))
    casters = _casters(actor)
    _add_slots(found, actor, casters)
    # A bard or a sorcerer of 2014 prepares nothing, and players leave all of their spells unticked.
    prepares = any(_is_ticked(item) for item in actor.items if foundry_data(item)["level"])
    for item in actor.items:
        if item["type"].text == "spell":
            _add_spell(found, actor, item, _casting_modifier(actor, item, casters), prepares)
        elif item["type"].text == "feat":
            _add_feature(found, actor, item)
        else:
            _add_thing(found, actor, item)
    return found


def _add_thing(found: Spells, actor: Actor, item: Node) -> None:
    thing = spells.thing_named(item["name"].name, identifier(item))
    if thing:
        uses = _uses(actor, item) or Uses(0, 0, None)
        found.add_carried(thing, foundry_data(item)["quantity"].number(1), uses.most - uses.left)
    elif _heals(item):
        found.unread.append(item["name"].name)


def _casters(actor: Actor) -> dict[str, Caster]:
    """By the identifier of the class."""
    classes = [item for item in actor.items if item["type"].text == "class"]
    subclasses = [item for item in actor.items if item["type"].text == "subclass"]
    casters = {}
    for item in classes + subclasses:
        data = foundry_data(item)
        name = data["classIdentifier"].text or identifier(item)
        progression = data["spellcasting"].text or data["spellcasting.progression"].text
        if progression not in ("", "none") and actor.levels_in(name):
            ability = data["spellcasting.ability"].text
            casters[name] = Caster(actor.levels_in(name), progression, ability, data["source.rules"].text == "2024")
    return casters


def _add_slots(found: Spells, actor: Actor, casters: dict[str, Caster]) -> None:
    slots = actor.data["spells"]
    pact_level = sum(caster.levels for caster in casters.values() if caster.progression == "pact")
    count, rank = spells.pact_slots_at(pact_level)
    if slots["pact.override"]:
        count = slots["pact.override"].number()
    found.add_slots(rank, slots["pact.value"].whole or 0, count, pact=True)
    for rank, count in spells.slots_at(_caster_level(actor, casters)).items():
        of_rank = slots[f"spell{rank}"]
        if of_rank["override"].whole is not None:
            count = of_rank["override"].number()
        found.add_slots(rank, of_rank["value"].whole or 0, count)


def _caster_level(actor: Actor, casters: dict[str, Caster]) -> int:
    """A single casting class rounds its share up, and several round theirs down."""
    shares = []
    for caster in casters.values():
        divisor = LEVELS_TO_A_CASTER_LEVEL.get(caster.progression)
        if not divisor:
            continue
        share = caster.levels / divisor
        if caster.progression == "artificer" or (divisor == 2 and caster.is_of_2024):
            share = math.ceil(share)
        shares.append(share)
    if len(shares) == 1 and shares[0] >= 1:
        return math.ceil(shares[0])
    of_a_creature = actor.data["details.spellLevel"].whole or actor.data["attributes.spell.level"].whole or 0
    return sum(map(math.floor, shares)) or of_a_creature


def _casting_modifier(actor: Actor, spell: Node, casters: dict[str, Caster]) -> int:
    """That of the spell's own ability, or else its class's, or else the sheet's."""
    data = foundry_data(spell)
    ability = data["ability"].text
    caster = casters.get(data["sourceClass"].text or data["sourceItem"].text.rpartition(":")[2])
    if caster and not ability:
        ability = caster.ability
    return actor.modifier(ability or actor.data["attributes.spellcasting"].text)


def _method(spell: Node) -> str:
    return foundry_data(spell)["method"].text or foundry_data(spell)["preparation.mode"].text


def _is_ticked(spell: Node) -> bool:
    data = foundry_data(spell)
    return data["prepared"].value == 1 or (_method(spell) == "prepared" and bool(data["preparation.prepared"]))


def _add_spell(found: Spells, actor: Actor, item: Node, mod: int, prepares: bool) -> None:
    data = foundry_data(item)
    name = item["name"].name
    spell = spells.spell_named(name, identifier(item))
    ready = _method(item) in ("always", "pact", *WITHOUT_SLOTS) or data["prepared"] or data["preparation.prepared"]
    if not spell and not _heals(item):
        return
    cast_by = item["flags.dnd5e.cachedFor"].text
    if cast_by:
        found.unread.append(f"{name} (from {actor.item_at(cast_by)['name'].name or 'an item'})")
    elif prepares and data["level"] and not ready:
        found.unprepared.append(spell or name)
    elif not spell:
        found.unread.append(name)
    else:
        uses = _uses(actor, item)
        if _method(item) not in WITHOUT_SLOTS and (found.slots or not uses):
            found.add_spell(spell, mod)
        if uses or _method(item) in WITHOUT_SLOTS:
            found.add_free_spell(spell, mod, uses)


def _add_feature(found: Spells, actor: Actor, item: Node) -> None:
    names = {identifier(item), slug(item["name"].name)}
    if names & {"lay-on-hands", "lay-on-hands-pool"}:
        pool = 5 * actor.levels_in("paladin")
        uses = _uses(actor, item) or Uses(pool, pool, None)
        if uses.most >= 5:
            found.add_lay_on_hands(uses.left, uses.most)
        elif pool:
            found.add_lay_on_hands(pool, pool)
        else:
            found.unread.append(item["name"].name)
    elif "second-wind" in names:
        uses = _uses(actor, item) or Uses(1, 1, None)
        found.add_second_wind(uses.left, uses.most, actor.levels_in("fighter"), actor.level)
    elif _heals(item):
        found.unread.append(item["name"].name)


def _uses(actor: Actor, item: Node) -> Uses | None:
    """Version 4 counts the uses spent. Older ones count those left, and may keep them among the sheet's resources."""
    resource = _resource(actor, item)
    if resource:
        most = resource["max"].number()
        return Uses(resource["value"].whole or 0, most, "short_rest" if resource["sr"] else "long_rest")
    uses = foundry_data(item)["uses"]
    most = actor.formula(uses["max"]) or 0
    if most < 1:
        return None
    left = uses["value"].whole
    if left is None:
        left = most - (uses["spent"].whole or 0)
    periods = [uses["per"].text, *(recovery["period"].text for recovery in uses["recovery"])]
    for period, refills in REFILLS.items():
        if period in periods:
            return Uses(left, most, refills)
    return Uses(left, most, None)


def _resource(actor: Actor, item: Node) -> Node | None:
    spends = foundry_data(item)["consume.target"].text.removesuffix(".value")
    for key, resource in actor.data["resources"].pairs():
        is_its = spends == f"resources.{key}" or slug(resource["label"].name) == slug(item["name"].name)
        if is_its and resource["max"].whole and not foundry_data(item)["uses.max"]:
            return resource
    return None


def _heals(item: Node) -> bool:
    data = foundry_data(item)
    activities = [activity["type"].text for activity in data["activities"]]
    rolls = data["actionType"].text == "heal" or "heal" in activities
    return rolls or (item["type"].text not in ("class", "subclass") and spells.sounds_like_healing(item["name"].name))
