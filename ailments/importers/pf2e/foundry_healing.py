"""What a Foundry pf2e actor can heal with."""

from collections import defaultdict
from typing import NamedTuple

from ..healing import Uses
from ..nodes import NOTHING, Node, foundry_data
from . import spells
from .foundry_rules import Build, item_slug
from .spells import SPELLS, Spells


class Slot(NamedTuple):
    rank: int
    is_spent: bool


def read_healing(build: Build) -> Spells:
    found = Spells(healing_hands="healing-hands" in build.feats)
    casters = {item["_id"].text: item for item in build.of_type("spellcastingEntry")}
    prepared = _prepared(casters)
    for item in build.of_type("spell"):
        caster = casters.get(foundry_data(item)["location.value"].text, NOTHING)
        if item_slug(item) in SPELLS:
            _add_spell(found, build, item, caster, prepared[item["_id"].text])
        elif _heals(item):
            found.unread.append(item["name"].name)
    for kind in ("consumable", "equipment", "weapon"):
        for item in build.of_type(kind):
            _add_thing(found, item)
    return found


def _prepared(casters: dict[str, Node]) -> dict[str, list[Slot]]:
    """By a spell's id, the slots that hold it."""
    slots = defaultdict(list)
    for caster in casters.values():
        for rank in (0, *spells.RANKS):
            group = foundry_data(caster)[f"slots.slot{rank}"]
            for slot in list(group["prepared"])[: group["max"].whole]:
                slots[slot["id"].text].append(Slot(rank, bool(slot["expended"])))
    return slots


def _add_spell(found: Spells, build: Build, item: Node, caster: Node, prepared: list[Slot]) -> None:
    spell = item_slug(item)
    name = spells.name_of(spell)
    data = foundry_data(item)
    casting = foundry_data(caster)
    method = casting["prepared.value"].text
    is_flexible = bool(casting["prepared.flexible"])

    if method == "prepared" and not is_flexible and not prepared:
        found.unprepared.append(name)
    elif spell == "stabilize":
        found.add_cantrip(spell)
    elif method == "focus" or spell == "lay-on-hands":
        _add_focus(found, build, spell, data["location.autoHeightenLevel"] or casting["autoHeightenLevel.value"])
    elif method == "innate":
        most = data["location.uses.max"].whole or 1
        uses = Uses(data["location.uses.value"].number(most), most, "long_rest")
        found.add_limited(spell, _rank_of(item), f"{name} (innate)", uses)
    elif method == "spontaneous" or (is_flexible and data["location.signature"]):
        _add_spontaneous(found, item, caster)
    elif prepared:
        for slot in prepared:
            found.add_prepared(spell, max(slot.rank, 1), caster["name"].name, slot.is_spent)
    elif method == "prepared":
        found.unprepared.append(name)
    else:
        found.unread.append(name)


def _rank_of(spell: Node) -> int:
    data = foundry_data(spell)
    return data["location.heightenedLevel"].whole or data["level.value"].whole or 1


def _add_spontaneous(found: Spells, item: Node, caster: Node) -> None:
    """A signature spell can be cast at any rank, and another only at its own."""
    spell = item_slug(item)
    ranks = [_rank_of(item)]
    if foundry_data(item)["location.signature"]:
        ranks = [rank for rank in spells.RANKS if rank >= spells.lowest_rank(spell)]
    has_slots = False
    for rank in ranks:
        slots = foundry_data(caster)[f"slots.slot{rank}"]
        if slots["max"].whole:
            found.add_spontaneous(spell, rank, slots["value"].whole or 0, slots["max"].number(), caster["name"].name)
            has_slots = True
    if not has_slots:
        found.unread.append(f"{spells.name_of(spell)} (no slot of rank {_rank_of(item)})")


def _add_focus(found: Spells, build: Build, spell: str, own_rank: Node) -> None:
    """The pool is a point for each focus spell. Only a creature, or an old file, stores its size."""
    pool = foundry_data(build.actor)["resources.focus"]
    most = pool["max"].whole or sum(map(_costs_focus, build.of_type("spell"))) or 1
    found.add_focus(spell, own_rank.whole or spells.highest_rank(build.level), pool["value"].number(most), most)


def _costs_focus(spell: Node) -> bool:
    traits = foundry_data(spell)["traits.value"].texts
    return "focus" in traits and "cantrip" not in traits


def _add_thing(found: Spells, item: Node) -> None:
    data = foundry_data(item)
    name = item["name"].name
    count = (data["quantity.value"] or data["quantity"]).number(1)
    if count < 1:
        return
    thing = spells.thing_named(item_slug(item), name)
    spell = data["spell"]  # of a scroll or a wand
    if thing:
        found.add_thing(thing, count)
    elif item_slug(spell) in SPELLS:
        found.add_limited(item_slug(spell), _rank_of(spell), name or "Scroll", _castings(data, count))
    elif _heals(item) or _heals(spell):
        found.unread.append(name)


def _castings(data: Node, count: int) -> Uses:
    """A wand can be used again each day, and a scroll never."""
    if "wand" not in (data["category"].text, data["consumableType.value"].text):
        return Uses(count, count, None)
    if data["uses.value"].whole == 0:
        return Uses(count - 1, count, "long_rest")
    return Uses(count, count, "long_rest")


def _heals(item: Node) -> bool:
    if "healers-tool" in item_slug(item):
        return False
    return "healing" in foundry_data(item)["traits.value"].texts or spells.sounds_like_healing(item_slug(item))
