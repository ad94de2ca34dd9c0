"""What a Foundry dnd5e actor can heal with."""

import math

from ..foundry_rules import system
from ..healing import Uses
from ..nodes import Node
from ..text import slug
from . import spells
from .foundry_actor import Actor, identifier
from .spells import Spells

LEVELS_TO_A_CASTER_LEVEL = {"full": 1, "half": 2, "artificer": 2, "third": 3}
REFILLS = {"sr": "short_rest", "lr": "long_rest", "day": "long_rest", "dawn": "long_rest"}
WITHOUT_SLOTS = ("innate", "atwill")


def read_healing(actor: Actor) -> Spells:
    found = Spells(disciple_of_life=any(identifier(item) == "disciple-of-life" for item in actor.items))
    casters = _casters(actor)
    _add_slots(found, actor, casters)
    # A bard or a sorcerer of 2014 prepares nothing, and players leave all of their spells unticked.
    prepares = any(_is_ticked(item) for item in actor.items if system(item)["level"])
    for item in actor.items:
        if item["type"].text == "spell":
            _add_spell(found, actor, item, _casting_modifier(actor, item, casters), prepares)
        elif item["type"].text == "feat":
            _add_feature(found, actor, item)
        elif thing := spells.thing_named(item["name"].name, identifier(item)):
            uses = _uses(actor, item)
            found.add_carried(thing, system(item)["quantity"].number(1), uses.most - uses.left if uses else 0)
        elif _heals(item):
            found.unread.append(item["name"].name)
    return found


def _casters(actor: Actor) -> dict[str, tuple[Node, Node]]:
    """By class, the item that gives it spells, which may be its subclass, and that item's `spellcasting`."""
    casters = {}
    for kind in ("class", "subclass"):
        for item in (item for item in actor.items if item["type"].text == kind):
            casting = system(item)["spellcasting"]
            casting = Node({"progression": casting.text}) if casting.text else casting
            name = system(item)["classIdentifier"].text or identifier(item)
            if casting["progression"].text not in ("", "none") and actor.levels_in(name):
                casters[name] = item, casting
    return casters


def _add_slots(found: Spells, actor: Actor, casters: dict[str, tuple[Node, Node]]) -> None:
    slots = actor.data["spells"]
    pact_level = sum(actor.levels_in(name) for name, (_, one) in casters.items() if one["progression"].text == "pact")
    count, rank = spells.pact_slots_at(pact_level)
    count = slots["pact.override"].number(count) if slots["pact.override"] else count
    found.add_slots(rank, slots["pact.value"].whole or 0, count, pact=True)
    for rank, count in spells.slots_at(_caster_level(actor, casters)).items():
        own = slots[f"spell{rank}"]
        found.add_slots(
            rank, own["value"].whole or 0, count if own["override"].whole is None else own["override"].number()
        )


def _caster_level(actor: Actor, casters: dict[str, tuple[Node, Node]]) -> int:
    shares = []
    for name, (item, casting) in casters.items():
        progression = casting["progression"].text
        if divisor := LEVELS_TO_A_CASTER_LEVEL.get(progression):
            share = actor.levels_in(name) / divisor
            rounds_up = progression == "artificer" or (divisor == 2 and system(item)["source.rules"].text == "2024")
            shares.append(math.ceil(share) if rounds_up else share)
    if len(shares) == 1 and shares[0] >= 1:
        return math.ceil(shares[0])
    of_a_creature = actor.data["details.spellLevel"].whole or actor.data["attributes.spell.level"].whole or 0
    return sum(map(math.floor, shares)) or of_a_creature


def _casting_modifier(actor: Actor, spell: Node, casters: dict[str, tuple[Node, Node]]) -> int:
    data = system(spell)
    _, casting = casters.get(data["sourceClass"].text or data["sourceItem"].text.rpartition(":")[2], (None, Node(None)))
    return actor.modifier(data["ability"].text or casting["ability"].text or actor.data["attributes.spellcasting"].text)


def _method(spell: Node) -> str:
    return system(spell)["method"].text or system(spell)["preparation.mode"].text


def _is_ticked(spell: Node) -> bool:
    return system(spell)["prepared"].value == 1 or (
        _method(spell) == "prepared" and bool(system(spell)["preparation.prepared"])
    )


def _add_spell(found: Spells, actor: Actor, item: Node, mod: int, prepares: bool) -> None:
    data, name = system(item), item["name"].name
    spell = spells.spell_named(name, identifier(item))
    ready = _method(item) in ("always", "pact", *WITHOUT_SLOTS) or data["prepared"] or data["preparation.prepared"]
    if not spell and not _heals(item):
        return
    if cast_by := item["flags.dnd5e.cachedFor"].text:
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
    if resource := _resource(actor, item):
        most = resource["max"].number()
        return Uses(resource["value"].whole or 0, most, "short_rest" if resource["sr"] else "long_rest")
    uses = system(item)["uses"]
    most = actor.formula(uses["max"]) or 0
    if most < 1:
        return None
    left = most - (uses["spent"].whole or 0) if uses["value"].whole is None else uses["value"].number()
    periods = [uses["per"].text, *(recovery["period"].text for recovery in uses["recovery"])]
    return Uses(left, most, next((refills for period, refills in REFILLS.items() if period in periods), None))


def _resource(actor: Actor, item: Node) -> Node | None:
    spends = system(item)["consume.target"].text.removesuffix(".value")
    for key, resource in actor.data["resources"].pairs():
        is_its = spends == f"resources.{key}" or slug(resource["label"].name) == slug(item["name"].name)
        if is_its and resource["max"].whole and not system(item)["uses.max"]:
            return resource
    return None


def _heals(item: Node) -> bool:
    data = system(item)
    rolls = data["actionType"].text == "heal" or any(one["type"].text == "heal" for one in data["activities"])
    return rolls or (item["type"].text not in ("class", "subclass") and spells.sounds_like_healing(item["name"].name))
